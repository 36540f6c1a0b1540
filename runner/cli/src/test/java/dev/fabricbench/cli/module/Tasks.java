package dev.fabricbench.cli.module;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.Cli;
import dev.fabricbench.cli.Workspace;
import java.nio.file.Path;

/** Runs tasks on this machine, in a folder of the test's that is also their home. */
record Tasks(Path folder) {
    Path write(String name, String content) {
        return new Workspace(folder).write(name, content);
    }

    /** The tasks find the folder in the variable "here", and programs in its "bin" first. */
    Cli run(String tasks, Object... options) {
        String play = """
                - hosts: a
                  gather_facts: false
                  vars: {here: "{{ playbook_dir }}"}
                  environment:
                    HOME: "{{ here }}"
                    PATH: "{{ here }}/bin:{{ lookup('env', 'PATH') }}"
                    no_proxy: "*"
                  tasks:
                """;
        return new Workspace(folder).run(play + tasks.indent(4), options);
    }

    String succeed(String tasks, Object... options) {
        return expect(0, run(tasks, options));
    }

    String fail(String tasks, Object... options) {
        return expect(2, run(tasks, options));
    }

    /** How many tasks of a successful run changed something. */
    int changes(String tasks, Object... options) {
        return Integer.parseInt(succeed(tasks, options).replaceFirst("(?s).* changed=(\\d+).*", "$1"));
    }

    private static String expect(int exitCode, Cli cli) {
        assertThat(cli.exitCode()).as(cli.out() + cli.err()).isEqualTo(exitCode);
        return cli.out() + cli.err();
    }
}
