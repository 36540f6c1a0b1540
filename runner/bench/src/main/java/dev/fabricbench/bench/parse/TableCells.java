package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Sample;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** The cells of a table's row. */
public final class TableCells {
    private static final Pattern SPACE = Pattern.compile("\\s+");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}(?:\\.\\d+)?(?:e[-+]?\\d{1,2})?");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{1,18}");
    private static final Pattern TWO_DECIMALS = Pattern.compile("\\.\\d\\d$");

    private TableCells() {}

    public static List<String> of(String line) {
        return SPACE.splitAsStream(line.strip()).toList();
    }

    public static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    public static boolean isWholeNumber(String cell) {
        return WHOLE_NUMBER.matcher(cell).matches();
    }

    /** In a table printed with two decimals, this shows that the last cell was not cut. */
    public static boolean endsInTwoDecimals(String line) {
        return TWO_DECIMALS.matcher(line).find();
    }

    /** A sample from a cell in a unit that {@link Quantity} reads the same way as the tool means it. */
    public static Sample sample(Figure figure, String cell, String unit, Sample.Role role) {
        return sample(figure, cell, unit, Quantity.one(unit).orElseThrow().value(), role);
    }

    /** A sample from a cell whose unit is {@code size} stored units. */
    public static Sample sample(Figure figure, String cell, String unit, double size, Sample.Role role) {
        BigDecimal printed = new BigDecimal(cell);
        return new Sample(
                figure,
                printed.multiply(BigDecimal.valueOf(size)).doubleValue(),
                new Sample.Printed(printed.doubleValue(), unit),
                role);
    }
}
