package dev.fabricbench.bench.tool.osu;

import static dev.fabricbench.bench.tool.ToolArguments.mistake;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The message sizes that OSU's {@code -m} asks for: it doubles the least for as long as that stays within the most. */
record OsuSizes(long least, long most) {
    private static final Pattern RANGE = Pattern.compile("(?:(\\d{1,12})?:)?([1-9]\\d{0,11})");

    /** Sizes below one element of the data type are left out, and no type is wider than this. */
    private static final long WIDEST_ELEMENT = 8;

    static OsuSizes parse(String text) {
        Matcher range = RANGE.matcher(text);
        if (!range.matches()) {
            throw mistake("-m takes MAX or MIN:MAX in bytes without a unit, as in -m 1024:4194304.");
        }
        long least = range.group(1) == null ? 1 : Long.parseLong(range.group(1));
        long most = Long.parseLong(range.group(2));
        if (least > most) {
            throw mistake("-m " + text + " holds no size: the smaller number goes first.");
        }
        return new OsuSizes(least, most);
    }

    /** The first size that should be among those printed, and is not. */
    Optional<Long> firstMissing(List<Long> printed) {
        List<Long> sizes =
                printed.stream().filter(size -> size > 0).distinct().sorted().toList();
        if (sizes.isEmpty() || sizes.get(0) > Math.max(least, WIDEST_ELEMENT)) {
            return Optional.of(least);
        }
        return Stream.iterate(sizes.get(0), size -> size <= most, size -> size * 2)
                .filter(size -> !sizes.contains(size))
                .findFirst();
    }
}
