package dev.fabricbench.engine.task;

import dev.fabricbench.engine.module.TaskConsole;
import dev.fabricbench.engine.output.Heartbeat;
import dev.fabricbench.remote.connection.OutputListener;
import java.util.Optional;

/** The terminal as one host's module sees it. */
record HostConsole(TaskServices services, String host, boolean hidden, Heartbeat.Activity activity)
        implements TaskConsole {
    @Override
    public void say(String message) {
        if (!hidden) {
            activity.seen();
            services.narration().say(message);
        }
    }

    @Override
    public void progress(String message) {
        if (!hidden) {
            activity.seen();
            services.narration().progress(message);
        }
    }

    @Override
    public boolean isBrief() {
        return services.narration().isBrief();
    }

    @Override
    public OutputListener liveOutput() {
        return hidden || services.options().verbosity() == 0
                ? OutputListener.NONE
                : OutputListener.lines(line -> say(host + " | " + line));
    }

    @Override
    public Optional<String> ask(String prompt, boolean echo) {
        Optional<String> answer = services.screen().ask(prompt, echo, services.cancellation());
        services.cancellation().throwIfCancelled();
        return answer;
    }
}
