package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;

/** The attributes and methods of Python's datetime and timedelta. */
enum TimeMember implements Builtin {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    MICROSECOND,
    WEEKDAY,
    ISOFORMAT,
    TIMESTAMP,
    STRFTIME,
    DAYS,
    SECONDS,
    TOTAL_SECONDS;

    static final List<TimeMember> OF_TIME =
            List.of(YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, MICROSECOND, WEEKDAY, ISOFORMAT, TIMESTAMP, STRFTIME);
    static final List<TimeMember> OF_DURATION = List.of(DAYS, SECONDS, TOTAL_SECONDS);

    boolean isAttribute() {
        return !List.of(WEEKDAY, ISOFORMAT, TIMESTAMP, STRFTIME, TOTAL_SECONDS).contains(this);
    }

    @Override
    public String signature() {
        return this == STRFTIME ? "format" : "";
    }

    @Override
    public Object apply(Call call) {
        Object owner = Objects.requireNonNull(call.subject());
        return this == STRFTIME ? Times.format(call.text("format"), local(owner)) : of(owner);
    }

    Object of(Object owner) {
        return switch (this) {
            case YEAR -> local(owner).getLong(ChronoField.YEAR);
            case MONTH -> local(owner).getLong(ChronoField.MONTH_OF_YEAR);
            case DAY -> local(owner).getLong(ChronoField.DAY_OF_MONTH);
            case HOUR -> ((LocalDateTime) owner).getLong(ChronoField.HOUR_OF_DAY);
            case MINUTE -> local(owner).getLong(ChronoField.MINUTE_OF_HOUR);
            case SECOND -> local(owner).getLong(ChronoField.SECOND_OF_MINUTE);
            case MICROSECOND -> local(owner).getLong(ChronoField.MICRO_OF_SECOND);
            case WEEKDAY -> local(owner).getLong(ChronoField.DAY_OF_WEEK) - 1;
            case ISOFORMAT, STRFTIME -> Times.iso((LocalDateTime) owner, "T");
            case TIMESTAMP ->
                seconds(Duration.between(Instant.EPOCH, local(owner).toInstant()));
            case DAYS -> Times.days((Duration) owner);
            case SECONDS ->
                ((Duration) owner).minusDays(Times.days((Duration) owner)).toSeconds();
            case TOTAL_SECONDS -> seconds((Duration) owner);
        };
    }

    private static ZonedDateTime local(Object time) {
        return ((LocalDateTime) time).atZone(ZoneId.systemDefault());
    }

    private static double seconds(Duration duration) {
        return duration.dividedBy(ChronoUnit.MICROS.getDuration()) / 1e6;
    }
}
