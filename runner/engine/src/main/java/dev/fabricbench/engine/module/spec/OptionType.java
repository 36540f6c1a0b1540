package dev.fabricbench.engine.module.spec;

import dev.fabricbench.engine.template.python.Booleans;
import dev.fabricbench.engine.template.python.Python;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a YAML or Jinja value into the type that a module works with, by Ansible's rules. */
public abstract class OptionType<T> {
    public static final OptionType<String> TEXT = new OptionType<>("text") {
        @Override
        public String convert(Object value) {
            return Python.str(value);
        }
    };

    /** A text that counts as not given if it is empty. */
    public static final OptionType<String> FILLED_TEXT = new OptionType<>("text") {
        @Override
        public String convert(Object value) {
            return Python.str(value);
        }

        @Override
        public boolean emptyMeansDefault() {
            return true;
        }
    };

    public static final OptionType<Boolean> BOOLEAN = new OptionType<>("boolean") {
        @Override
        public Boolean convert(Object value) {
            return Booleans.parse(value).orElseThrow(() -> new IllegalArgumentException("must be true or false"));
        }
    };

    public static final OptionType<Long> INTEGER = new OptionType<>("integer") {
        @Override
        public Long convert(Object value) {
            try {
                return new BigDecimal(TEXT.convert(value).strip()).longValueExact();
            } catch (NumberFormatException | ArithmeticException e) {
                throw new IllegalArgumentException("must be a whole number", e);
            }
        }
    };

    public static final OptionType<Double> NUMBER = new OptionType<>("number") {
        @Override
        public Double convert(Object value) {
            try {
                return new BigDecimal(TEXT.convert(value).strip()).doubleValue();
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException("must be a number", e);
            }
        }
    };

    /** A list of texts; a single text is split at its commas. */
    public static final OptionType<List<String>> TEXTS = new OptionType<>("list") {
        @Override
        public List<String> convert(Object value) {
            if (value instanceof Map) {
                throw new IllegalArgumentException("must be a list");
            }
            return value instanceof List<?> items
                    ? items.stream().map(Python::str).toList()
                    : List.of(TEXT.convert(value).split(",", -1));
        }
    };

    /** A list of any values; a single value stands for a list of one. */
    public static final OptionType<List<?>> ITEMS = new OptionType<>("list") {
        @Override
        public List<?> convert(Object value) {
            return value instanceof List<?> items ? items : List.of(value);
        }
    };

    public static final OptionType<Map<String, @Nullable Object>> MAPPING = new OptionType<>("mapping") {
        @Override
        public Map<String, @Nullable Object> convert(Object value) {
            if (!(value instanceof Map<?, ?> entries)) {
                throw new IllegalArgumentException("must be a mapping");
            }
            Map<String, @Nullable Object> mapping = new LinkedHashMap<>();
            entries.forEach((key, entry) -> mapping.put(Python.str(key), entry));
            return Collections.unmodifiableMap(mapping);
        }
    };

    public static final OptionType<Object> ANY = new OptionType<>("any") {
        @Override
        public Object convert(Object value) {
            return value;
        }
    };

    private final String name;

    /** The name is the word that the manual shows. */
    protected OptionType(String name) {
        this.name = name;
    }

    /** Converts the value, or throws an {@link IllegalArgumentException} whose message starts with "must". */
    public abstract T convert(Object value);

    /** Whether an empty text stands for the default, as {@code "{{ x | default('') }}"} means it to. */
    public boolean emptyMeansDefault() {
        return false;
    }

    public String name() {
        return name;
    }
}
