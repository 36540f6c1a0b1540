package dev.fabricbench.engine.playbook.load;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.PlayRoles;
import dev.fabricbench.engine.playbook.PlayVariables;
import dev.fabricbench.engine.playbook.Role;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.remote.problem.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What roles add to a play while it is read, and the variables that the names of imports may use. */
final class PlayParts {
    static final String RESOLVED_EARLY = "an import is resolved before hosts and facts are known (an include is not)";

    private final LoadState reading;
    private final PlayVariables variables;
    private final List<List<Task>> handlers = new ArrayList<>();
    private final PlayRoles earlier;
    private PlayRoles added = PlayRoles.NONE;

    PlayParts(LoadState reading, PlayVariables variables, PlayRoles earlier) {
        this.reading = reading;
        this.variables = variables;
        this.earlier = earlier;
    }

    LoadState reading() {
        return reading;
    }

    /** The roles that this load has added. */
    PlayRoles roles() {
        return added;
    }

    void addRole(Role role, boolean isPublic) {
        added = added.and(PlayRoles.of(role, isPublic));
    }

    List<List<Task>> handlers() {
        return List.copyOf(handlers);
    }

    void addHandlers(List<Step> steps) {
        handlers.add(steps.stream().flatMap(Step::tasks).toList());
    }

    /** Renders a value that is needed before there is a host. */
    Optional<Object> renderEarly(Location location, @Nullable Object value, Ancestry ancestry) {
        Templates templates = reading.library().templates();
        Bindings magic = Bindings.NONE.withData(
                "playbook_dir", ancestry.playbookDirectory().toString());
        for (Role role : ancestry.roles().roles()) {
            magic = magic.withData(Map.of(
                    "role_name", role.name(), "role_path", role.directory().toString()));
        }
        PlayRoles roles = earlier.and(added);
        Scope upper = reading.library().extraVariables().with(magic);
        return reading.attempt(location, () -> {
            Scope scope = variables
                    .over(roles.defaults().with(ancestry.roles().defaults()), upper, templates)
                    .with(roles.variables())
                    .with(ancestry.roles().variables())
                    .with(ancestry.variables())
                    .with(ancestry.roles().parameters())
                    .with(ancestry.parameters())
                    .with(upper);
            try {
                return requireNonNullElse(templates.resolve(value, scope), "");
            } catch (TemplateException e) {
                throw e.during(RESOLVED_EARLY);
            }
        });
    }
}
