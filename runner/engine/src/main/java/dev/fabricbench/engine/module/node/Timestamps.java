package dev.fabricbench.engine.module.node;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes times as Ansible's results have them. */
public final class Timestamps {
    public static final DateTimeFormatter MICROSECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    private Timestamps() {}

    /** The moment in this machine's time zone. */
    public static String of(Instant moment) {
        return MICROSECONDS.format(moment.atZone(ZoneId.systemDefault()));
    }

    /** Hours, minutes, seconds and microseconds, as in 0:00:01.250000. */
    public static String of(Duration duration) {
        return duration.toHours()
                + MICROSECONDS
                        .format(Instant.EPOCH.plus(duration).atOffset(ZoneOffset.UTC))
                        .substring(13);
    }
}
