package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.Playbook;
import dev.fabricbench.engine.task.TaskServices;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.variables.PlayScopes;
import dev.fabricbench.remote.terminal.Colour;
import java.util.List;

/** Prints a playbook's plays for {@code --list-hosts} and {@code --list-tasks}, in Ansible's layout. */
record PlayListing(TaskServices services, TaskSelection selection, boolean withHosts, boolean withTasks) {
    void show(Playbook playbook) {
        print("\nplaybook: " + playbook.file());
        int number = 0;
        for (Play play : playbook.plays()) {
            PlayScopes scopes = PlayPlan.scopes(play, services);
            List<String> tags = play.keywords().flattened(Keyword.TAGS).stream()
                    .map(Object::toString)
                    .toList();
            print("\n  play #" + ++number + " (" + play.pattern() + "): " + play.title() + "\tTAGS: " + tags);
            if (withHosts) {
                List<String> hosts = PlayPlan.of(play, services).ordered();
                print("    pattern: " + Python.repr(play.keywords().flattened(Keyword.HOSTS)));
                print("    hosts (" + hosts.size() + "):");
                hosts.forEach(host -> print("      " + host));
            }
            if (withTasks) {
                print("    tasks:");
                play.tasks()
                        .filter(selection.byTags(scopes, services.templates()))
                        .forEach(task -> print("      " + task.title(task.name()) + "\tTAGS: "
                                + TaskSelection.tagsOf(task, scopes, services.templates())));
            }
        }
    }

    private void print(String line) {
        services.screen().line(Colour.PLAIN, line);
    }
}
