package dev.fabricbench.engine.template.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Filters that encode, decode or hash text. */
enum EncodingFilter implements Builtin {
    B64ENCODE("encoding? urlsafe?"),
    B64DECODE("encoding? urlsafe?"),
    MD5(""),
    SHA1(""),
    HASH("hashtype?"),
    PASSWORD_HASH("hashtype? salt? salt_size?? rounds??"),
    TO_UUID("namespace?"),
    URLENCODE(""),
    URLDECODE(""),
    URLSPLIT("query??");

    private static final String ANSIBLE_NAMESPACE = "361e6d51-faec-444a-9079-341386da8e2e";

    private final String signature;

    EncodingFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public @Nullable Object apply(Call call) {
        return switch (this) {
            case B64ENCODE ->
                (call.flag("urlsafe") ? Base64.getUrlEncoder() : Base64.getEncoder())
                        .encodeToString(call.str().getBytes(charset(call)));
            case B64DECODE ->
                decode(
                        call.flag("urlsafe") ? call.str().replace('-', '+').replace('_', '/') : call.str(),
                        charset(call));
            case MD5, SHA1 -> hash(jinjaName(), call.str());
            case HASH -> hash(call.text("hashtype", "sha1"), call.str());
            case PASSWORD_HASH -> {
                PasswordHash scheme = PasswordHash.named(call.text("hashtype", "sha512"));
                yield scheme.hash(
                        call.text(),
                        call.flag("salt") ? call.text("salt") : scheme.newSalt(call.integer("salt_size", 0)),
                        call.integer("rounds", 0));
            }
            case TO_UUID -> nameBasedUuid(call.text("namespace", ANSIBLE_NAMESPACE), call.str());
            case URLENCODE -> Urls.encode(call.subject());
            case URLDECODE -> Urls.decode(call.text());
            case URLSPLIT -> Urls.split(call.text(), call.text("query", ""));
        };
    }

    private static Charset charset(Call call) {
        String name = call.text("encoding", "utf-8")
                .toLowerCase(Locale.ROOT)
                .replace("-", "")
                .replace("_", "");
        return switch (name) {
            case "utf8" -> UTF_8;
            case "utf16le" -> StandardCharsets.UTF_16LE;
            case "utf16be" -> StandardCharsets.UTF_16BE;
            case "latin1", "iso88591" -> StandardCharsets.ISO_8859_1;
            default -> throw new TemplateException("the encoding must be utf-8, utf-16-le, utf-16-be or latin-1");
        };
    }

    private static String decode(String base64, Charset charset) {
        if (base64.chars()
                                        .filter(c -> Character.isLetterOrDigit(c) || c == '+' || c == '/')
                                        .count()
                                % 4
                        != 0
                && !base64.contains("=")) {
            throw new TemplateException("the Base64 text is cut short");
        }
        try {
            return charset.newDecoder()
                    .decode(ByteBuffer.wrap(Base64.getMimeDecoder().decode(base64)))
                    .toString();
        } catch (IllegalArgumentException e) {
            throw new TemplateException("the text is not Base64");
        } catch (CharacterCodingException e) {
            throw new TemplateException(
                    "the content is not " + charset + " text. Move binary files with fetch and copy");
        }
    }

    private static String hash(String type, String text) {
        String algorithm = type.toUpperCase(Locale.ROOT)
                .replaceFirst("^SHA(?=1|224|256|384|512)", "SHA-")
                .replace('_', '-');
        if (!DigestUtils.isAvailable(algorithm)) {
            throw new TemplateException("unknown hash type '" + type + "'");
        }
        return new DigestUtils(algorithm).digestAsHex(text);
    }

    /** Gives a UUID of version 5; Java makes only version 3. */
    private static String nameBasedUuid(String namespace, String name) {
        if (!namespace.replace("-", "").matches("\\p{XDigit}{32}")) {
            throw new TemplateException("the namespace must be a UUID");
        }
        ByteBuffer hash = ByteBuffer.wrap(DigestUtils.sha1(
                ArrayUtils.addAll(HexFormat.of().parseHex(namespace.replace("-", "")), name.getBytes(UTF_8))));
        return new UUID((hash.getLong() & ~0xf000L) | 0x5000, (hash.getLong() << 2 >>> 2) | Long.MIN_VALUE).toString();
    }
}
