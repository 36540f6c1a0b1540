package dev.fabricbench.engine.template;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.Problem;
import org.jspecify.annotations.Nullable;

/** A template cannot be parsed or evaluated. The message says why, for the user. */
public final class TemplateException extends RuntimeException {
    private final boolean undefined;
    private final @Nullable Location location;

    public TemplateException(String reason) {
        this(reason, false, null);
    }

    private TemplateException(String reason, boolean undefined, @Nullable Location location) {
        // Without a stack trace: every use of 'default' or 'is defined' may create one of these.
        super(reason, null, false, false);
        this.undefined = undefined;
        this.location = location;
    }

    public static TemplateException undefined(String reason) {
        return new TemplateException(reason, true, null);
    }

    /** Tells whether the cause is an undefined variable, key or item. */
    public boolean isUndefined() {
        return undefined;
    }

    /** Places the failure in a template file, unless it already has a place. */
    public TemplateException at(@Nullable Location place) {
        return location == null && place != null ? new TemplateException(reason(), undefined, place) : this;
    }

    /** Says what was being done when this happened. */
    public TemplateException during(String activity) {
        return new TemplateException(activity + ": " + reason(), undefined, location);
    }

    public Problem problem() {
        return new Problem(location, reason());
    }

    @Override
    public String getMessage() {
        return problem().toString();
    }

    private String reason() {
        return String.valueOf(super.getMessage());
    }
}
