package dev.fabricbench.engine.task;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.python.Booleans;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.Endpoint;
import dev.fabricbench.remote.connection.HostVariables;
import dev.fabricbench.remote.connection.LocalEndpoint;
import dev.fabricbench.remote.host.BecomeVariables;
import dev.fabricbench.remote.host.Endpoints;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.shell.ConnectionPool;
import dev.fabricbench.remote.shell.NodeLease;
import dev.fabricbench.remote.ssh.SshEnvironment;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A run's connections. As in Ansible, a host's variables outrank keywords, those the command line, and that ansible.cfg. */
public final class Connections implements AutoCloseable {
    private final ConnectionPool pool = new ConnectionPool();
    private final SshEnvironment ssh = SshEnvironment.ofUser();
    private final TaskOptions.Login login;
    private final Optional<NodeLease> claim;
    private final UnaryOperator<HostVariables> defaults;

    /**
     * Opens none yet.
     *
     * @param claim empty for a command that only looks
     * @param defaults puts what the caller knows of a host beneath its variables
     */
    public Connections(TaskOptions.Login login, Optional<NodeLease> claim, UnaryOperator<HostVariables> defaults) {
        this.login = login;
        this.claim = claim;
        this.defaults = defaults;
    }

    /** The connection to a host, which connects when it is first used. Local commands start in the directory. */
    public Connection to(String host, KeywordValues settings, Path localDirectory) {
        return pool.get(endpoint(host, settings, localDirectory));
    }

    /** The same for a host of the play, which the run claims. The runner's own machine is never claimed. */
    Connection claiming(String host, KeywordValues settings, Path localDirectory) {
        Endpoint endpoint = endpoint(host, settings, localDirectory);
        return claim.isPresent() && !(endpoint instanceof LocalEndpoint) && wantsClaim(settings)
                ? pool.get(endpoint, claim.get())
                : pool.get(endpoint);
    }

    private static boolean wantsClaim(KeywordValues settings) {
        return settings.templates()
                .variable("fabricbench_claim", settings.scope())
                .map(value -> Booleans.parse(value)
                        .orElseThrow(() -> ProblemException.failed("fabricbench_claim must be true or false.")))
                .orElse(true);
    }

    Endpoint endpoint(String host, KeywordValues settings, Path localDirectory) {
        return new Endpoints(localDirectory, ssh).of(host, defaults.apply(variables(settings)));
    }

    public Optional<Become> become(KeywordValues settings) {
        return BecomeVariables.of(variables(settings));
    }

    @Override
    public void close() {
        pool.close();
    }

    private HostVariables variables(KeywordValues settings) {
        return name -> settings.templates()
                .variable(name, settings.scope())
                .filter(value -> value != Omit.VALUE)
                .map(Object::toString)
                .or(() -> fallback(name, settings))
                .or(() -> configured(name, settings));
    }

    private Optional<String> configured(String variable, KeywordValues settings) {
        return Optional.ofNullable(login.configured().get(variable))
                .filter(unused -> login.configuresManagedHosts()
                        || !variables(settings).flag("fabricbench_managed").orElse(false));
    }

    private Optional<String> fallback(String variable, KeywordValues settings) {
        return switch (variable) {
            case "ansible_connection" -> settings.text(Keyword.CONNECTION).or(login::connection);
            case "ansible_port" -> settings.number(Keyword.PORT).map(port -> String.valueOf(port.longValue()));
            case "ansible_user" -> settings.text(Keyword.REMOTE_USER).or(login::user);
            case "ansible_ssh_private_key_file" -> login.privateKey().map(Path::toString);
            case "ansible_become" -> Optional.of(String.valueOf(settings.flag(Keyword.BECOME, login.become())));
            case "ansible_become_method" -> settings.text(Keyword.BECOME_METHOD);
            case "ansible_become_user" -> settings.text(Keyword.BECOME_USER).or(login::becomeUser);
            case "ansible_become_password" -> login.becomePassword();
            default -> Optional.empty();
        };
    }
}
