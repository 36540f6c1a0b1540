package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.language.Builtin;
import java.util.Map;

/** Every test, by name. */
public final class Tests {
    public static final Map<String, Builtin> BY_NAME =
            Builtin.index("""
                ==:eq equalto:eq !=:ne <:lt lessthan:lt <=:le >:gt greaterthan:gt >=:ge version_compare:version
                issubset:subset issuperset:superset isnan:nan failure:failed success:succeeded successful:succeeded
                change:changed skip:skipped is_dir:directory is_file:file is_link:link is_abs:abs is_same_file:same_file
                """, TypeTest.values(), ValueTest.values(), ResultTest.values(), FileTest.values());

    private Tests() {}
}
