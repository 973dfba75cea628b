package io.widebeam.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import io.widebeam.records.Stage;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.CountDownLatch;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;
import org.jspecify.annotations.Nullable;

/** Gets Beam ready on a second thread, while the first reads the flags and looks at the input. */
final class Preloading {
  /**
   * Done once the thread has left Beam's options and file systems; null if it was never started.
   */
  private static volatile @Nullable CountDownLatch optionsLoaded;

  private Preloading() {}

  static void start() {
    CountDownLatch loaded = new CountDownLatch(1);
    optionsLoaded = loaded;
    inBackground(() -> load(loaded));
  }

  /** Does work that only makes later work faster. */
  static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "widebeam-preloading");
    thread.setDaemon(true);
    // Whatever goes wrong here is met again, and reported, by the thread that needs it.
    thread.setUncaughtExceptionHandler((unused, failure) -> {});
    thread.start();
  }

  /**
   * Waits until Beam's global state may be changed.
   *
   * @param needsRegistry whether Beam must know all option types, and not only the direct runner's
   */
  static void awaitOptions(boolean needsRegistry) {
    CountDownLatch loaded = optionsLoaded;
    if (loaded != null) {
      Uninterruptibles.awaitUninterruptibly(loaded);
      if (needsRegistry) {
        PipelineOptionsFactory.resetCache();
      }
    }
  }

  private static void load(CountDownLatch loaded) {
    Thread self = Thread.currentThread();
    ClassLoader loader = self.getContextClassLoader();
    try {
      // Beam spends a quarter of a second on checking the registered types, and most runs need
      // none.
      self.setContextClassLoader(new WithoutOptionRegistrars(loader));
      PipelineOptionsFactory.register(org.apache.beam.runners.direct.DirectOptions.class);
      self.setContextClassLoader(loader);
      Pipeline.create(PipelineOptionsFactory.fromArgs("--targetParallelism=1").create());
    } finally {
      loaded.countDown();
    }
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
