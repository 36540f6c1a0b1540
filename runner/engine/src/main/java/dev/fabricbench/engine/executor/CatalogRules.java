package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.module.spec.Mistake;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.playbook.load.KnownModules;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.yaml.UnsafeText;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows the module catalog to the playbook loader. */
public record CatalogRules(ModuleCatalog catalog) implements KnownModules {
    @Override
    public Collection<String> names() {
        return catalog.names();
    }

    @Override
    public Optional<Rules> find(String name) {
        return catalog.find(name).map(module -> new SpecRules(module.spec()));
    }

    private record SpecRules(ModuleSpec spec) implements Rules {
        @Override
        public String name() {
            return spec.name();
        }

        @Override
        public boolean takesFreeForm() {
            return spec.takesFreeForm();
        }

        @Override
        public boolean isExpression(String key) {
            return spec.isExpression(key);
        }

        @Override
        public List<Flaw> unknownOptions(Collection<String> keys) {
            return flaws(spec.unknownOptions(keys));
        }

        @Override
        public List<Flaw> mistakes(Map<String, @Nullable Object> arguments) {
            return flaws(spec.mistakes(arguments, SpecRules::needsRendering));
        }

        private static boolean needsRendering(@Nullable Object value) {
            if (value instanceof Map<?, ?> map) {
                return map.values().stream().anyMatch(SpecRules::needsRendering);
            }
            if (value instanceof List<?> list) {
                return list.stream().anyMatch(SpecRules::needsRendering);
            }
            return value instanceof UnsafeText || (value instanceof String text && Templates.isTemplate(text));
        }

        private static List<Flaw> flaws(List<Mistake> mistakes) {
            return mistakes.stream()
                    .map(mistake -> new Flaw(mistake.key(), mistake.message()))
                    .toList();
        }
    }
}
