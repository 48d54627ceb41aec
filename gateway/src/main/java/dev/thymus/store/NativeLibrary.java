package dev.thymus.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Keeps SQLite's native library unpacked in the folder that the launcher names. The driver would
 * otherwise unpack it at every start, which is slow and leaves a file behind when a process is
 * killed.
 */
final class NativeLibrary {
  private NativeLibrary() {}

  static void locate() {
    String folder = System.getProperty("thymus.natives");
    if (folder == null) {
      return;
    }
    String name = System.mapLibraryName("sqlitejdbc");
    Path library = Path.of(folder, name);
    try {
      if (!Files.exists(library)) {
        unpack(library);
      }
      System.setProperty("org.sqlite.lib.path", folder);
      System.setProperty("org.sqlite.lib.name", name);
    } catch (IOException _) {
      // The folder is not ours to write in, so the driver does it its own way.
    }
  }

  private static void unpack(Path library) throws IOException {
    try (InputStream bundled =
        LibraryLoaderUtil.class.getResourceAsStream(
            LibraryLoaderUtil.getNativeLibResourcePath()
                + "/"
                + LibraryLoaderUtil.getNativeLibName())) {
      if (bundled == null) {
        throw new IOException("no library is bundled for this system");
      }
      Path partial = library.resolveSibling(library.getFileName() + "." + Tokens.random(4));
      Files.copy(bundled, partial);
      Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
