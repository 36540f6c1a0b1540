package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.Objects;

final class AsyncStatusModule implements HostModule {
    private static final Option<String> JID =
            Option.text("jid", "The `ansible_job_id` of a task with `poll: 0`.").required();
    private static final Option<String> MODE = Option.text("mode", "Ask about the job, or remove its files.")
            .oneOf("status", "cleanup")
            .orElse("status");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "async_status", "Asks about a command that runs in the background.")
            .options(JID, MODE)
            .returns("started", "finished", "ansible_job_id", "erased")
            .differs(
                    "`poll: 0` works with command and shell only. With polling, other modules run over the connection.")
            .differs("`results_file` is a folder, which Ansible itself cannot read.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        AsyncJob job = new AsyncJob(TaskHost.of(context), arguments.get(JID));
        ModuleResult status = job.status();
        if (arguments.get(MODE).equals("status")
                || Objects.equals(status.values().get("msg"), "could not find job")) {
            return status;
        }
        job.remove();
        return ModuleResult.ok()
                .with("ansible_job_id", job.id())
                .with("erased", status.values().get("results_file"));
    }
}
