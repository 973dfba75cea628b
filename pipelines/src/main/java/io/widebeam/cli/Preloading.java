package io.widebeam.cli;

import io.widebeam.records.Stage;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;

/** Gets Beam ready on a second thread, while the first reads the flags and looks at the input. */
final class Preloading {
  /** Whether Beam may have been started without its registry of option types. */
  private static final AtomicBoolean LACKS_REGISTRY = new AtomicBoolean();

  private Preloading() {}

  static void start() {
    LACKS_REGISTRY.set(true);
    Thread thread = new Thread(Preloading::load, "widebeam-preloading");
    thread.setDaemon(true);
    // Whatever goes wrong here is met again, and reported, by the thread that needs it.
    thread.setUncaughtExceptionHandler((unused, failure) -> {});
    thread.start();
  }

  /** Lets Beam know all the option types on the class path, so that it can parse any flag. */
  static void registerAllOptions() {
    if (LACKS_REGISTRY.getAndSet(false)) {
      PipelineOptionsFactory.resetCache();
    }
  }

  private static void load() {
    Thread self = Thread.currentThread();
    ClassLoader loader = self.getContextClassLoader();
    // Beam spends a quarter of a second on checking the registered types, and most runs need none.
    self.setContextClassLoader(new WithoutOptionRegistrars(loader));
    PipelineOptionsFactory.getRegisteredOptions();
    self.setContextClassLoader(loader);
    PipelineOptionsFactory.register(org.apache.beam.runners.direct.DirectOptions.class);

    Stage.preload();
  }

  private static final class WithoutOptionRegistrars extends ClassLoader {
    WithoutOptionRegistrars(ClassLoader parent) {
      super(parent);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      return name.endsWith(PipelineOptionsRegistrar.class.getName())
          ? Collections.emptyEnumeration()
          : super.getResources(name);
    }
  }
}
