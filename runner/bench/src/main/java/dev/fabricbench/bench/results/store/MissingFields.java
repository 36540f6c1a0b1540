package dev.fabricbench.bench.results.store;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the nulls that Jackson has put where a record allows none, because a file lacks the field. */
final class MissingFields {
    private MissingFields() {}

    /** The place of the first, such as {@code /steps/0/name}. */
    static Optional<String> first(Record read) {
        return in(read, "").findFirst();
    }

    private static Stream<String> in(@Nullable Object value, String place) {
        if (value == null) {
            return Stream.of(place);
        }
        if (value instanceof List<?> list) {
            return IntStream.range(0, list.size()).boxed().flatMap(index -> in(list.get(index), place + "/" + index));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().flatMap(entry -> in(entry.getValue(), place + "/" + entry.getKey()));
        }
        return value instanceof Record owner
                ? Stream.of(owner.getClass().getRecordComponents()).flatMap(field -> inField(owner, field, place))
                : Stream.empty();
    }

    private static Stream<String> inField(Record owner, RecordComponent field, String place) {
        try {
            Object value = field.getAccessor().invoke(owner);
            return value == null && field.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    ? Stream.empty()
                    : in(
                            value,
                            place + "/"
                                    + PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(field.getName()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
