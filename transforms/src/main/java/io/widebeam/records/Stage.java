package io.widebeam.records;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * A {@code PCollection} of small, serializable values with functions still to apply. They become
 * one {@code ParDo} of one {@code DoFn} class at the next shuffle, because every transform in the
 * graph and every such class costs the direct runner start-up time.
 */
public final class Stage<T> {
  private final String name;
  private final Chain<?, T> chain;

  /** A function from an element to any number of others. */
  @FunctionalInterface
  public interface FlatMapper<I, O> extends Serializable {
    void apply(I input, Output<O> out) throws IOException;
  }

  /** Takes a function's results. */
  @FunctionalInterface
  public interface Output<O> {
    void accept(O value) throws IOException;

    default void acceptAll(Iterable<? extends O> values) throws IOException {
      for (O value : values) {
        accept(value);
      }
    }
  }

  private Stage(String name, Chain<?, T> chain) {
    this.name = name;
    this.chain = chain;
  }

  public static <T> Stage<T> of(PCollection<T> input) {
    return new Stage<>("Hand on", new Chain<T, T>(input, (element, out) -> out.accept(element)));
  }

  /**
   * Has Beam load and generate the classes that any stage needs, which a first run would wait for.
   */
  public static void preload() {
    ResourceHints.create();
    DoFnInvokers.invokerFor(new FlatMapFn<>((element, out) -> {}));
  }

  /**
   * Work for a spare thread while a built pipeline starts. It deserializes each function once,
   * since the JVM must generate classes for that, and each step would else wait for them.
   */
  public static Runnable preloadingOf(Pipeline pipeline) {
    List<Frozen<?>> functions = new ArrayList<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            if (node.getTransform() instanceof ParDo.MultiOutput<?, ?> step
                && step.getFn() instanceof FlatMapFn<?, ?> fn) {
              functions.add(fn.function);
            }
          }
        });
    return () -> functions.forEach(Frozen::preload);
  }

  /** A coder for the values that pass between stages. */
  @SuppressWarnings("unchecked")
  public static <T> Coder<T> coder() {
    return (Coder<T>) new SerializingCoder();
  }

  /** Adds a function, which gives the step its name. */
  public <O> Stage<O> then(String stepName, FlatMapper<T, O> function) {
    return new Stage<>(stepName, chain.then(function));
  }

  /** Brings all elements to one task, once they are all there. Gives nothing if there are none. */
  public Stage<Iterable<T>> gather() {
    return group(element -> 0);
  }

  /** Gives each element, which has a number of its own, to whichever worker is next. */
  public Stage<T> deal(SerializableFunction<T, Integer> number) {
    if (runsDirectly(chain.input().getPipeline())) {
      // There each key is a bundle for any free thread, and a reshuffle is nine transforms.
      return group(number).then(name, (group, out) -> out.acceptAll(group));
    }
    return of(build().apply("Deal after " + name, Reshuffle.viaRandomKey()));
  }

  /** Adds the step to the pipeline. */
  @CanIgnoreReturnValue
  public PCollection<T> build() {
    return build(coder());
  }

  /** Adds the step to the pipeline, with a coder for its results. */
  public PCollection<T> build(Coder<T> coder) {
    return chain.build(name).setCoder(coder);
  }

  static boolean runsDirectly(Pipeline pipeline) {
    return pipeline.getOptions().getRunner().getSimpleName().equals("DirectRunner");
  }

  /** Brings the elements with the same number to one task. */
  private Stage<Iterable<T>> group(SerializableFunction<T, Integer> number) {
    // As bytes, since the direct runner copies an element several times on its way.
    PCollection<KV<Integer, byte[]>> numbered =
        this.<KV<Integer, byte[]>>then(
                name,
                (element, out) -> out.accept(KV.of(number.apply(element), Frozen.freeze(element))))
            .build(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()));
    return of(numbered.apply("Group after " + name, GroupByKey.create()))
        .then(
            name,
            (group, out) ->
                out.accept(
                    Lists.newArrayList(Iterables.transform(group.getValue(), Frozen::<T>thaw))));
  }

  private record Chain<I, T>(PCollection<I> input, FlatMapper<I, T> function) {
    <O> Chain<I, O> then(FlatMapper<T, O> next) {
      FlatMapper<I, T> first = function;
      return new Chain<>(
          input, (element, out) -> first.apply(element, value -> next.apply(value, out)));
    }

    PCollection<T> build(String name) {
      return input.apply(name, ParDo.of(new FlatMapFn<>(function)));
    }
  }

  private static final class FlatMapFn<I, O> extends DoFn<I, O> {
    private final Frozen<FlatMapper<I, O>> function;

    FlatMapFn(FlatMapper<I, O> function) {
      this.function = new Frozen<>(function);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      Mailbox.guard(
          context.getPipelineOptions(),
          () -> function.get().apply(context.element(), context::output));
    }
  }
}
