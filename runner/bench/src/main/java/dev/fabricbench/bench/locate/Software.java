package dev.fabricbench.bench.locate;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.settings.SoftwareSettings;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A program as it is installed on one node, with the variables that it needs beyond a login's.
 *
 * @param prefix the words that it runs under, such as a container's
 * @param versions its own, by its tool's name, if it tells
 */
public record Software(
        String program,
        Optional<Mpi> mpi,
        Map<String, String> environment,
        List<String> prefix,
        Map<String, String> versions) {
    private static final Script LOCATE = Script.resource(Software.class, "locate.sh");

    private static final Pattern VERSION = Pattern.compile("(?m)^\\w+:? (\\d+\\.\\S*)");

    public Software(String program, Optional<Mpi> mpi, Map<String, String> environment) {
        this(program, mpi, environment, List.of(), Map.of());
    }

    /** The words that start it. */
    public List<String> command() {
        return Stream.concat(prefix.stream(), Stream.of(program)).toList();
    }

    /** Looks where the host's variables say, or else where the usual images keep such programs. */
    public static Software locate(Program program, RemoteHost host, Cancellation cancellation) {
        Software found = CommandPrefix.of(program, host)
                .map(prefix -> prefix.around(find(program, prefix.runtime(), host, cancellation), cancellation))
                .orElseGet(() -> find(program, program.wantedOn(host), host, cancellation));
        return program.traits().contains(Program.Trait.TELLS_VERSION)
                ? found.withVersion(program.stem(), host, cancellation)
                : found;
    }

    /** The exit code says nothing, since perftest prints its version and fails. */
    private Software withVersion(String tool, RemoteHost host, Cancellation cancellation) {
        Command query = Command.program(
                Stream.concat(command().stream(), Stream.of("--version")).toList());
        Matcher version = VERSION.matcher(host.run(query.withEnvironment(environment), cancellation)
                .stdout()
                .text());
        return version.find() ? new Software(program, mpi, environment, prefix, Map.of(tool, version.group(1))) : this;
    }

    private static Software find(Program program, String wanted, RemoteHost host, Cancellation cancellation) {
        SoftwareSettings places = host.settings().software();
        List<String> arguments = List.of(
                places.root(),
                wanted,
                program.needsMpi() ? "yes" : "",
                places.mpiHome().orElse(""),
                places.mpiModule().orElse(""),
                places.condaEnvironment().orElse(""),
                program.ownBuild(),
                String.join(" ", program.folders()),
                // A container has libraries of its own.
                wanted.endsWith(program.name()) ? String.join(" ", program.libraries()) : "");
        ProbeOutput found = ProbeOutput.parse(host.ask("look for " + wanted, LOCATE.call(arguments), cancellation));
        return new Software(
                found.text("program").orElseThrow(() -> missing(program, wanted, host, found)),
                found.text("mpirun").map(mpirun -> mpi(host, mpirun, found)),
                found.under("environment").entries());
    }

    private static Mpi mpi(RemoteHost host, String mpirun, ProbeOutput found) {
        String version = found.text("version").orElse("");
        Mpi.Flavour flavour = Mpi.Flavour.of(version)
                .orElseThrow(() ->
                        ProblemException.failed(host.name() + ": " + mpirun + " is neither Open MPI nor Intel MPI;"
                                + " it says '" + version + "'. Point mpi_home at one of those."));
        return new Mpi(flavour, mpirun, version, found.under("excludes").names());
    }

    private static ProblemException missing(Program program, String wanted, RemoteHost host, ProbeOutput found) {
        SoftwareSettings places = host.settings().software();
        String given = Stream.of(
                        places.mpiHome().filter(home -> program.needsMpi()).map("mpi_home="::concat),
                        places.mpiModule().map("mpi_module="::concat),
                        places.condaEnvironment().map("conda_env="::concat))
                .flatMap(Optional::stream)
                .collect(joining(", "));
        String with = given.isEmpty() ? "" : " with " + given;
        if (program.needsMpi() && !found.has("seen")) {
            return ProblemException.failed(host.name() + ": found no mpirun" + with
                    + ". Set mpi_home to the folder that holds bin/mpirun, or set mpi_module or conda_env.");
        }
        if (host.settings().step().commandPrefix(program.stem()).isPresent()) {
            return ProblemException.failed(
                    host.name() + ": found no " + wanted + ", with which " + program.prefixVariable() + " begins.");
        }
        String place = program.traits().contains(Program.Trait.IN_SUITE) ? "folder" : "path";
        return ProblemException.failed(host.name() + ": found no " + wanted + with
                + found.text("seen").map(mpirun -> " for " + mpirun).orElse("") + ". Set " + program.variable()
                + " to its " + place + ", or " + program.advice() + ".");
    }
}
