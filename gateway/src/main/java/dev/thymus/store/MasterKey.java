package dev.thymus.store;

import dev.thymus.config.Config;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The root of the audit, voucher and sealing keys. Each purpose gets a key of its own. */
public final class MasterKey {
  public static final String FILE_NAME = "thymus-master.key";
  private static final int NONCE_BYTES = 12;

  private final byte[] root;

  public MasterKey(String root) {
    this.root = root.getBytes(StandardCharsets.UTF_8);
  }

  static MasterKey of(Config.Storage storage) {
    return new MasterKey(
        storage.masterKey().isEmpty()
            ? PrivateFiles.secret(storage.dataFolder().resolve(FILE_NAME), () -> Tokens.random(32))
            : storage.masterKey());
  }

  public byte[] derive(String purpose) {
    return hmac(root).doFinal(purpose.getBytes(StandardCharsets.UTF_8));
  }

  /** A new HMAC-SHA256 under the purpose's key. */
  public Mac mac(String purpose) {
    return hmac(derive(purpose));
  }

  public String sign(String purpose, String text) {
    return HexFormat.of().formatHex(mac(purpose).doFinal(text.getBytes(StandardCharsets.UTF_8)));
  }

  /** Encrypts with AES-GCM. */
  public byte[] seal(String purpose, byte[] plain) {
    byte[] nonce = Tokens.randomBytes(NONCE_BYTES);
    byte[] sealed = crypt(Cipher.ENCRYPT_MODE, purpose, nonce, plain, 0);
    return ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array();
  }

  public byte[] unseal(String purpose, byte[] sealed) {
    return crypt(Cipher.DECRYPT_MODE, purpose, sealed, sealed, NONCE_BYTES);
  }

  private byte[] crypt(int mode, String purpose, byte[] nonce, byte[] input, int offset) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          mode,
          new SecretKeySpec(derive(purpose), "AES"),
          new GCMParameterSpec(128, nonce, 0, NONCE_BYTES));
      return cipher.doFinal(input, offset, input.length - offset);
    } catch (GeneralSecurityException e) {
      throw new StoreException(e);
    }
  }

  private static Mac hmac(byte[] key) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
