package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.Base64;

final class SlurpModule implements HostModule {
    private static final Option<String> SRC =
            Option.text("src", "The file, of at most 32 MiB.").alias("path").required();
    private static final ModuleSpec SPEC = ModuleSpec.builtin("slurp", "Returns a file's content in Base64.")
            .options(SRC)
            .returns("content", "encoding", "source")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String path = node.expand(arguments.get(SRC));
        byte[] content =
                node.inspect(Inspection.of(path).following(true).withContent()).content();
        return ModuleResult.ok()
                .with("content", Base64.getEncoder().encodeToString(content))
                .with("source", path)
                .with("encoding", "base64");
    }
}
