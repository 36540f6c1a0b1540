package dev.fabricbench.engine.template.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.template.TemplateException;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.function.IntSupplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.rng.core.source32.MersenneTwister;
import org.jspecify.annotations.Nullable;

/** Python's {@code random}: a seed gives the same choices as in Ansible, and no seed gives secure ones. */
public final class PythonRandom {
    private final IntSupplier words;

    public PythonRandom(@Nullable Object seed) {
        words = seed == null ? new SecureRandom()::nextInt : new MersenneTwister(key(seed))::next;
    }

    /** Gives a number from 0 up to, but not including, the bound. */
    public long below(long bound) {
        if (bound <= 0) {
            throw new TemplateException("there is nothing to choose from");
        }
        int bits = Long.SIZE - Long.numberOfLeadingZeros(bound);
        long drawn;
        do {
            drawn = bits <= Integer.SIZE
                    ? draw(bits)
                    : draw(Integer.SIZE) | (draw(bits - Integer.SIZE) << Integer.SIZE);
        } while (drawn >= bound);
        return drawn;
    }

    public String text(long length, String alphabet) {
        List<String> characters = Texts.characters(alphabet);
        StringBuilder text = new StringBuilder();
        for (int i = EvaluationLimits.items(length); i > 0; i--) {
            text.append(characters.get((int) below(characters.size())));
        }
        return text.toString();
    }

    public void shuffle(List<?> items) {
        for (int i = items.size() - 1; i > 0; i--) {
            Collections.swap(items, i, (int) below(i + 1L));
        }
    }

    private long draw(int bits) {
        return Integer.toUnsignedLong(words.getAsInt()) >>> (Integer.SIZE - bits);
    }

    private static int[] key(Object seed) {
        BigInteger number = seed instanceof String text
                ? new BigInteger(1, ArrayUtils.addAll(text.getBytes(UTF_8), DigestUtils.sha512(text)))
                : Numbers.toBig(seed).abs();
        int[] key = new int[Math.max(1, (number.bitLength() + Integer.SIZE - 1) / Integer.SIZE)];
        for (int i = 0; i < key.length; i++) {
            key[i] = number.shiftRight(i * Integer.SIZE).intValue();
        }
        return key;
    }
}
