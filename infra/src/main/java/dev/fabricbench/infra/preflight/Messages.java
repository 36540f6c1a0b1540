package dev.fabricbench.infra.preflight;

import com.pulumi.Context;
import java.util.function.Consumer;

/** Where a cluster's notes and warnings go. */
public record Messages(Consumer<String> notes, Consumer<String> warnings) {
    /** Pulumi's log. The language host shows the program's own output only after a failure. */
    public static Messages of(Context context) {
        return new Messages(context.log()::info, context.log()::warn);
    }
}
