package dev.fabricbench.engine.template.python;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The words that Ansible accepts for a boolean option. */
public final class Booleans {
    private Booleans() {}

    /** Reads true, yes, y, t, on and 1, and their opposites, in any case. Anything else gives nothing. */
    public static Optional<Boolean> parse(@Nullable Object value) {
        if (Numbers.isNumber(value)) {
            double number = Numbers.toDouble(value);
            return number == 0 || number == 1 ? Optional.of(number == 1) : Optional.empty();
        }
        return switch (value instanceof String text ? Texts.strip(text).toLowerCase(Locale.ROOT) : "") {
            case "true", "yes", "y", "t", "on", "1" -> Optional.of(true);
            case "false", "no", "n", "f", "off", "0" -> Optional.of(false);
            default -> Optional.empty();
        };
    }
}
