package dev.fabricbench.engine.module.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Content;
import dev.fabricbench.engine.module.node.ControllerFiles;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.Syntax;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class TemplateModule implements HostModule {
    private static final Option<String> SRC = Option.text("src", "The template, looked for in `templates/` first.")
            .required();
    private static final Option<Charset> OUTPUT_ENCODING = Option.of(
                    "output_encoding", TextEditor.ENCODING.type(), "The encoding of the file that is written.")
            .orElse(UTF_8);
    private static final List<Option<?>> SYNTAX = List.of(
            Option.bool("trim_blocks", "Drop the line feed after a tag.").orElse(true),
            Option.flag("lstrip_blocks", "Drop the spaces before a tag."),
            Option.text("newline_sequence", "`\\n`, `\\r` or `\\r\\n`."),
            Option.text("block_start_string", "Instead of `{%`."),
            Option.text("block_end_string", "Instead of `%}`."),
            Option.text("variable_start_string", "Instead of `{{`."),
            Option.text("variable_end_string", "Instead of `}}`."),
            Option.text("comment_start_string", "Instead of `{#`."),
            Option.text("comment_end_string", "Instead of `#}`."));
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "template", "Renders a Jinja template into a file on the host.")
            .options(SRC, OUTPUT_ENCODING)
            .options(SYNTAX)
            .and(Delivery::declare)
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        Path source = ControllerFiles.find(context, "templates", arguments.get(SRC));
        Map<String, Object> syntax = new LinkedHashMap<>();
        SYNTAX.forEach(option -> arguments.find(option).ifPresent(value -> syntax.put(option.name(), value)));
        String text = context.templates()
                .render(source, arguments.get(Delivery.DEST), Syntax.DEFAULT.with(syntax), context.scope());
        TaskHost node = TaskHost.of(context);
        ModuleResult result = Delivery.from(arguments, node)
                .preserving(() -> ControllerFiles.permissions(source))
                .deliver(
                        Content.of(text, arguments.get(OUTPUT_ENCODING)),
                        String.valueOf(source.getFileName()),
                        node.expand(arguments.get(Delivery.DEST)));
        return result.changed() ? result.with("src", source.toString()) : result;
    }
}
