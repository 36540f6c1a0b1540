package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's datetime and timedelta as text, with the names of the C locale. */
public final class Times {
    private static final Pattern DIRECTIVE = Pattern.compile("%(-?)(.)");
    private static final long SECONDS_PER_DAY = 86_400;

    private Times() {}

    public static String iso(LocalDateTime time, String separator) {
        return format(
                "%F" + separator + (time.get(ChronoField.MICRO_OF_SECOND) == 0 ? "%T" : "%T.%f"),
                time.atZone(ZoneOffset.UTC));
    }

    public static long days(Duration duration) {
        return Math.floorDiv(duration.toSeconds(), SECONDS_PER_DAY);
    }

    static String describe(Duration duration) {
        long days = days(duration);
        Duration rest = duration.minusDays(days);
        return (days == 0 ? "" : days + (Math.abs(days) == 1 ? " day, " : " days, "))
                + String.format(Locale.ROOT, "%d:%02d:%02d", rest.toHours(), rest.toMinutesPart(), rest.toSecondsPart())
                + (rest.toNanosPart() == 0 ? "" : String.format(Locale.ROOT, ".%06d", rest.toNanosPart() / 1000));
    }

    /** Gives {@code strftime}. */
    public static String format(String format, ZonedDateTime time) {
        return DIRECTIVE.matcher(format).replaceAll(directive -> {
            String field =
                    switch (directive.group(2)) {
                        case "s" -> String.valueOf(time.toEpochSecond());
                        case "u" -> String.valueOf(time.getDayOfWeek().getValue());
                        case "w" -> String.valueOf(time.getDayOfWeek().getValue() % 7);
                        case "V" -> DateTimeFormatter.ISO_WEEK_DATE.format(time).substring(6, 8);
                        default ->
                            DateTimeFormatter.ofPattern(javaPattern(directive.group(2)), Locale.US)
                                    .format(time);
                    };
            return directive.group(1).isEmpty() ? field : field.replaceFirst("^[0 ]+(?=.)", "");
        });
    }

    /** Gives {@code strptime}, for times without a zone. */
    public static LocalDateTime parse(String text, String format) {
        if (format.isEmpty()) {
            throw new TemplateException("the format cannot be empty");
        }
        DateTimeFormatterBuilder parser =
                new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
        Matcher directive = DIRECTIVE.matcher(format);
        int position = 0;
        while (directive.find()) {
            parser.appendLiteral(format.substring(position, directive.start()));
            switch (directive.group(2)) {
                case "z", "Z" -> throw new TemplateException("times with a zone are not supported");
                case "y" -> parser.appendValueReduced(ChronoField.YEAR, 2, 2, 1969);
                case "f" -> parser.appendFraction(ChronoField.NANO_OF_SECOND, 1, 6, false);
                default -> parser.appendPattern(javaPattern(directive.group(2)));
            }
            position = directive.end();
        }
        parser.appendLiteral(format.substring(position))
                .parseDefaulting(ChronoField.YEAR, 1900)
                .parseDefaulting(ChronoField.MINUTE_OF_HOUR, 0);
        if (!format.contains("%j")) {
            parser.parseDefaulting(ChronoField.MONTH_OF_YEAR, 1).parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        if (!format.contains("%I")) {
            parser.parseDefaulting(ChronoField.HOUR_OF_DAY, 0);
        }
        try {
            return LocalDateTime.parse(text, parser.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT));
        } catch (DateTimeException e) {
            throw new TemplateException("the time does not fit the format '" + format + "'");
        }
    }

    private static String javaPattern(String directive) {
        return switch (directive) {
            case "Y" -> "uuuu";
            case "y" -> "uu";
            case "m" -> "MM";
            case "b", "h" -> "MMM";
            case "B" -> "MMMM";
            case "d" -> "dd";
            case "e" -> "ppd";
            case "j" -> "DDD";
            case "a" -> "EEE";
            case "A" -> "EEEE";
            case "H" -> "HH";
            case "I" -> "hh";
            case "p" -> "a";
            case "M" -> "mm";
            case "S" -> "ss";
            case "f" -> "SSSSSS";
            case "F" -> "uuuu-MM-dd";
            case "D", "x" -> "MM/dd/uu";
            case "T", "X" -> "HH:mm:ss";
            case "R" -> "HH:mm";
            case "c" -> "EEE MMM ppd HH:mm:ss uuuu";
            case "z" -> "xx";
            case "Z" -> "zzz";
            case "%" -> "%";
            default -> throw new TemplateException("the time format %" + directive + " is not supported");
        };
    }
}
