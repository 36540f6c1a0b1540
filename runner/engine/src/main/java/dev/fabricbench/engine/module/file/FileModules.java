package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.TaskModule;
import java.util.List;

/** Lists this package's modules. */
public final class FileModules {
    private FileModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new FileModule(),
                new CopyModule(),
                new TemplateModule(),
                new StatModule(),
                new FindModule(),
                new SlurpModule(),
                new FetchModule(),
                new TempfileModule());
    }
}
