package dev.thymus.store;

import dev.thymus.config.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Supplier;

/** Creates files and folders that only their owner can read. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Creates the file, empty, and the folders above it. It must not exist. */
  public static Path create(Path file) throws IOException {
    Path folder = file.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder, permissions("rwx------"));
    }
    return Files.createFile(file, permissions("rw-------"));
  }

  /** Creates the file, empty, unless it exists. */
  static void touch(Path file) throws IOException {
    try {
      create(file);
    } catch (FileAlreadyExistsException _) {
      // It is there already, which is all that was wanted.
    }
  }

  /**
   * The secret kept in the file, which is made first if need be. Racing processes get the same one.
   */
  public static synchronized String secret(Path file, Supplier<String> make) {
    try {
      touch(file);
      try (FileChannel channel =
              FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
          var _ = channel.lock()) {
        if (channel.size() == 0) {
          channel.write(ByteBuffer.wrap((make.get() + "\n").getBytes(StandardCharsets.UTF_8)));
          channel.force(true);
        }
      }
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw new UsageException("cannot keep a key in " + file + ": " + e, e);
    }
  }

  private static FileAttribute<?>[] permissions(String posix) {
    return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))
        }
        : new FileAttribute<?>[0];
  }
}
