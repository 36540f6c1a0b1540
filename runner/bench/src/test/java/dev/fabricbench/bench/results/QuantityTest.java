package dev.fabricbench.bench.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a report prints can be pasted into an expectation, and bits are never taken for bytes. */
class QuantityTest {
    @Provide
    Arbitrary<Quantity> quantities() {
        return Combinators.combine(
                        Arbitraries.integers().between(1, 99_999),
                        Arbitraries.integers().between(-12, 9),
                        Arbitraries.of(Unit.SECONDS, Unit.BYTES_PER_SECOND, Unit.PER_SECOND))
                .as((digits, exponent, unit) -> new Quantity(digits * Math.pow(10, exponent), unit));
    }

    @Provide
    Arbitrary<String> prefixes() {
        return Arbitraries.of("", "k", "K", "M", "G", "T", "Ki", "Mi", "Gi", "Ti");
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.strings().withChars("0123456789.,eE+- kMGibBps/u").ofMaxLength(12);
    }

    @Property(seed = "1")
    void whatIsPrintedReadsBackToThreeDigits(@ForAll("quantities") Quantity quantity) {
        Quantity read = Quantity.parse(quantity.toString()).orElseThrow();

        assertThat(read.unit()).isEqualTo(quantity.unit());
        assertThat(read.value()).isCloseTo(quantity.value(), withinPercentage(0.51));
    }

    @Property(tries = 300, seed = "2")
    void aByteIsEightBitsInEverySpelling(
            @ForAll @IntRange(min = 1, max = 999_999) int hundredths, @ForAll("prefixes") String prefix) {
        String number = BigDecimal.valueOf(hundredths, 2).toPlainString();
        double bytes = hundredths / 100.0 * bytesIn("1 " + prefix + "B");

        for (String unit : new String[] {"B/s", "Bps", "bytes/sec", "Byte/s"}) {
            assertThat(valueOf(number + " " + prefix + unit)).isCloseTo(bytes, withinPercentage(1e-9));
        }
        for (String unit : new String[] {"b/s", "bps", "bit/s", "Bits/sec"}) {
            assertThat(valueOf(number + prefix + unit)).isCloseTo(bytes / 8, withinPercentage(1e-9));
        }
    }

    @Property(seed = "3")
    void anExactSizeReadsBackExactly(
            @ForAll @LongRange(max = 1 << 12) long count, @ForAll @IntRange(max = 50) int shift) {
        assertThat(bytesIn(ByteSizes.exact(count << shift))).isEqualTo(count << shift);
    }

    @Property(seed = "4")
    void aRoughSizeIsRightToTwoDigits(@ForAll @LongRange(min = 1) long bytes) {
        String[] parts = ByteSizes.rough(bytes).split(" ", 2);

        assertThat(Double.parseDouble(parts[0]) * bytesIn("1 " + parts[1])).isCloseTo(bytes, withinPercentage(5));
    }

    @Property(seed = "5")
    void anyTextIsAFiniteQuantityOrNone(@ForAll("noise") String text) {
        Quantity.parse(text)
                .ifPresent(read -> assertThat(read.value()).isFinite().isNotNegative());
        ByteSizes.parse(text).ifPresent(bytes -> assertThat(bytes).isNotNegative());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"1,5 Gb/s", "1,500 MB/s", "1.500,5 MB/s", "1 500 MB/s", "400", "400 G", "400 gb/s", "5 mb/s"})
    void whatCouldMeanTwoThingsIsNoQuantity(String text) {
        assertThat(Quantity.parse(text)).isEmpty();
    }

    private static double valueOf(String text) {
        return Quantity.parse(text).orElseThrow().value();
    }

    private static long bytesIn(String text) {
        return ByteSizes.parse(text).orElseThrow();
    }
}
