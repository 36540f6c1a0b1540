package dev.fabricbench.cli.newstack;

import dev.fabricbench.cli.stack.Backend;
import dev.fabricbench.cli.stack.LocalProgram;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The programs without which a stack would fail only later, and with a less plain message. */
final class Prerequisites {
    private Prerequisites() {}

    /** Throws with all that are missing. */
    static void require(Path project) {
        boolean prebuilt = TextFiles.read(project.resolve("Pulumi.yaml")).contains("binary:");
        Map<String, String> needed = new LinkedHashMap<>();
        needed.put("pulumi", "install it from https://www.pulumi.com/docs/install/");
        needed.put("ssh-keygen", "install OpenSSH's client");
        if (prebuilt) {
            needed.put("java", "Pulumi takes Java from there, so add your JDK's bin folder");
        } else {
            needed.put("mvn", "in a checkout Pulumi builds its program with Maven, so install that");
        }
        Problems problems = new Problems();
        needed.forEach((program, advice) -> {
            if (LocalProgram.find(program).isEmpty()) {
                problems.add(null, "`" + program + "` is not on PATH; " + advice + ".");
            }
        });
        problems.throwIfAny(ProblemException.Category.CANNOT_START);
        // These two pass the Java host no option `binary`.
        if (prebuilt && new Backend().cliVersion().matches("3\\.(209|210)\\..*")) {
            throw ProblemException.cannotStart(
                    "Pulumi 3.209 and 3.210 cannot start a prebuilt Java program; install 3.211 or newer.");
        }
    }
}
