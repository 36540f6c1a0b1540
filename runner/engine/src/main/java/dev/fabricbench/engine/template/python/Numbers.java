package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.yaml.Scalars;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Python's numbers: booleans count as integers, and integers have no upper bound. */
public final class Numbers {
    private Numbers() {}

    public static boolean isNumber(@Nullable Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    public static boolean isInteger(@Nullable Object value) {
        return isNumber(value) && !(value instanceof Double);
    }

    public static boolean isNan(@Nullable Object value) {
        return value instanceof Double number && number.isNaN();
    }

    public static double toDouble(@Nullable Object value) {
        return value instanceof Number number
                ? number.doubleValue()
                : toBig(value).doubleValue();
    }

    public static BigInteger toBig(@Nullable Object value) {
        if (value instanceof BigInteger big) {
            return big;
        } else if (value instanceof Boolean truth) {
            return truth ? BigInteger.ONE : BigInteger.ZERO;
        } else if (value instanceof Number number && !(value instanceof Double)) {
            return BigInteger.valueOf(number.longValue());
        }
        throw Python.expected(value instanceof Double ? "a whole number" : "a number", value);
    }

    public static long toLong(@Nullable Object value) {
        return value instanceof Long number ? number : toBig(value).longValueExact();
    }

    /** Gives {@code int(value)} of a number, which drops the fraction. */
    public static Number truncate(@Nullable Object value) {
        return Scalars.narrow(value instanceof Double number ? exact(number).toBigInteger() : toBig(value));
    }

    /** Gives {@code round(value, decimals)}: halves go to the even neighbour, and the type is kept. */
    public static Number round(@Nullable Object value, int decimals) {
        if (value instanceof Double number && !Double.isFinite(number)) {
            return number;
        }
        BigDecimal rounded = exact(value).setScale(Math.max(-400, Math.min(400, decimals)), RoundingMode.HALF_EVEN);
        return value instanceof Double number
                ? (Number) Math.copySign(Double.parseDouble(rounded.toString()), number)
                : Scalars.narrow(rounded.toBigInteger());
    }

    static int compare(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Long left && b instanceof Long right) {
            return left.compareTo(right);
        }
        boolean finite = Double.isFinite(toDouble(a)) && Double.isFinite(toDouble(b));
        return finite ? exact(a).compareTo(exact(b)) : Double.compare(toDouble(a), toDouble(b));
    }

    static Number apply(Operator operator, @Nullable Object a, @Nullable Object b) {
        if (!Python.isTrue(b)
                && (operator == Operator.DIVIDE || operator == Operator.FLOOR_DIVIDE || operator == Operator.MODULO)) {
            throw new TemplateException("division by zero");
        }
        boolean whole = isInteger(a)
                && isInteger(b)
                && operator != Operator.DIVIDE
                && !(operator == Operator.POWER && toDouble(b) < 0);
        return whole
                ? Scalars.narrow(whole(operator, toBig(a), toBig(b)))
                : (Number) real(operator, toDouble(a), toDouble(b));
    }

    private static BigInteger whole(Operator operator, BigInteger a, BigInteger b) {
        if (operator == Operator.POWER) {
            EvaluationLimits.bits((a.abs().bitLength() - 1L) * b.intValueExact());
        }
        EvaluationLimits.bits(Math.max(a.bitLength(), b.bitLength()));
        return switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE, FLOOR_DIVIDE ->
                a.subtract(whole(Operator.MODULO, a, b)).divide(b);
            case MODULO ->
                b.signum() > 0 ? a.mod(b) : a.negate().mod(b.negate()).negate();
            case POWER -> a.pow(b.intValueExact());
        };
    }

    private static double real(Operator operator, double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case FLOOR_DIVIDE -> Math.copySign(Math.rint((a - real(Operator.MODULO, a, b)) / b), a / b);
            case MODULO -> a % b == 0 ? Math.copySign(0, b) : (a % b < 0) == (b < 0) ? a % b : a % b + b;
            case POWER -> finite(Math.pow(a, b));
        };
    }

    /** Refuses the results for which Python raises an error, or gives a complex number. */
    public static double finite(double result) {
        if (!Double.isFinite(result)) {
            throw new TemplateException("the result is not a finite, real number");
        }
        return result;
    }

    private static BigDecimal exact(@Nullable Object value) {
        return value instanceof Double number ? new BigDecimal(finite(number)) : new BigDecimal(toBig(value));
    }
}
