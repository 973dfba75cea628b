package io.widebeam.scan;

/** Picks the kernel of this JVM. */
final class Kernels {
  static final Kernel CHOSEN = choose();

  private Kernels() {}

  static Kernel newVectorKernel() {
    try {
      return Class.forName("io.widebeam.scan.VectorKernel")
          .asSubclass(Kernel.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The vector kernel is missing from the library.", e);
    }
  }

  private static Kernel choose() {
    if (Runtime.version().feature() < 21
        || ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return new WordKernel();
    }
    return newVectorKernel();
  }
}
