package dev.fabricbench.engine.playbook;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a task does. */
public sealed interface Action {
    /** The name that heads a task without one of its own. */
    String name();

    /**
     * Runs a module.
     *
     * @param templates expressions that give further arguments, which those written out override
     */
    record Call(String name, Map<String, @Nullable Object> arguments, List<String> templates) implements Action {}

    /** Loads more tasks when it is reached. */
    sealed interface Include extends Action {
        Map<String, @Nullable Object> arguments();

        /** What the included tasks inherit, which leaves out the include's own keywords. */
        Ancestry inside();
    }

    /** Its one argument is {@code file}. */
    record IncludeTasks(Map<String, @Nullable Object> arguments, Ancestry inside, boolean isHandler)
            implements Include {
        @Override
        public String name() {
            return "include_tasks";
        }
    }

    record IncludeRole(Map<String, @Nullable Object> arguments, Map<String, @Nullable Object> given, Ancestry inside)
            implements Include {
        @Override
        public String name() {
            return "include_role : " + arguments.get("name");
        }
    }

    /** Steers the run itself. */
    record Meta(Control control) implements Action {
        @Override
        public String name() {
            return "meta";
        }
    }

    enum Control {
        NOOP,
        FLUSH_HANDLERS,
        RESET_CONNECTION,
        CLEAR_FACTS,
        CLEAR_HOST_ERRORS,
        END_ROLE,
        END_HOST,
        END_BATCH,
        END_PLAY
    }
}
