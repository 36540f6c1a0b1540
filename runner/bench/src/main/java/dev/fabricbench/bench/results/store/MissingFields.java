package dev.fabricbench.bench.results.store;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.fabricbench.bench.results.Measurement;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the nulls that Jackson has put where a record allows none, because a file lacks the field. */
final class MissingFields {
    private record Field(String name, Method accessor, boolean nullable) {}

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Stream.of(type.getRecordComponents())
                    .filter(field -> !field.getType().isPrimitive())
                    .map(field -> new Field(
                            PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(field.getName()),
                            field.getAccessor(),
                            field.getAnnotatedType().isAnnotationPresent(Nullable.class)))
                    .toList();
        }
    };

    private MissingFields() {}

    /** Returns what was read, if it lacks nothing. */
    static <T> T refuse(T read) throws IOException {
        Optional<String> missing = first(read);
        if (missing.isPresent()) {
            throw new IOException("it has no value at " + (missing.get().isEmpty() ? "/" : missing.get()));
        }
        return read;
    }

    /** The place of the first, such as {@code /steps/0/name}. */
    static Optional<String> first(@Nullable Object value) {
        if (value == null) {
            return Optional.of("");
        }
        if (value instanceof Record owner) {
            // A measurement's reader has checked it.
            return owner instanceof Measurement ? Optional.empty() : inRecord(owner);
        }
        if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                Optional<String> place = first(entry.getValue());
                if (place.isPresent()) {
                    return Optional.of("/" + entry.getKey() + place.get());
                }
            }
        } else if (value instanceof List<?> list) {
            for (int index = 0; index < list.size(); index++) {
                Optional<String> place = first(list.get(index));
                if (place.isPresent()) {
                    return Optional.of("/" + index + place.get());
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> inRecord(Record owner) {
        try {
            for (Field field : FIELDS.get(owner.getClass())) {
                Object value = field.accessor().invoke(owner);
                Optional<String> place = value == null && field.nullable() ? Optional.empty() : first(value);
                if (place.isPresent()) {
                    return Optional.of("/" + field.name() + place.get());
                }
            }
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
