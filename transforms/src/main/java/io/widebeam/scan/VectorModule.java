package io.widebeam.scan;

import java.util.Optional;

/** The way to the Vector API, which is still incubating and so not there unless it is asked for. */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";

  private VectorModule() {}

  /** The kernel on the Vector API; empty if this JVM does not have the module. */
  static Optional<Kernel> newKernel() {
    try {
      if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
        // The launcher exports this class, since --add-modules would warn the user at every start.
        Class.forName("jdk.internal.module.Modules")
            .getMethod("loadModule", String.class)
            .invoke(null, NAME);
      }
      return Optional.of(
          Class.forName("io.widebeam.scan.VectorKernel")
              .asSubclass(Kernel.class)
              .getDeclaredConstructor()
              .newInstance());
    } catch (ReflectiveOperationException | LinkageError absent) {
      return Optional.empty();
    }
  }
}
