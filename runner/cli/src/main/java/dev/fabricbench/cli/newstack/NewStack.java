package dev.fabricbench.cli.newstack;

import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.cli.stack.Backend;
import dev.fabricbench.cli.stack.OperationResult;
import dev.fabricbench.cli.stack.SshKey;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.cli.stack.StackFile;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Colour;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes a stack that is ready for {@code --up}. It takes up again one that it failed to finish, and touches no other.
 *
 * @param given the keys that flags set
 * @param preview whether to end by asking the cloud
 */
public record NewStack(
        Cloud cloud,
        String name,
        Map<String, String> given,
        Optional<URI> addressService,
        boolean preview,
        Map<String, String> environment) {
    public void run(Lifecycle life) {
        Path project = Path.of("").toAbsolutePath();
        if (!StackFile.projectFolder().equals(Optional.of(project))) {
            throw ProblemException.cannotStart(
                    "this folder has no Pulumi.yaml; change to the unpacked release, or to the root of a checkout.");
        }
        Prerequisites.require(project);
        Stack stack = Stack.find(Optional.of(name));
        StackFile file = StackFile.of(stack.name()).orElseThrow();
        Optional<String> profile = Optional.ofNullable(given.get("aws:profile")).or(() -> file.value("aws:profile"));
        life.screen().progress(new SignIn(environment).describe(cloud, profile));

        KeyFolder folder = KeyFolder.of(file, environment);
        Optional<String> backend = new Backend().url();
        requireNew(stack, backend.isPresent() && stack.exists(), file, folder);
        Interview interview = new Interview(cloud, file, given, addressService, life);
        Map<String, String> keys = interview.keys();
        if (backend.isEmpty()) {
            new Backend().logInLocally();
            life.screen()
                    .progress("Pulumi was logged in nowhere, so it now keeps its state in ~/.pulumi. Keep that"
                            + " folder: a cluster is destroyed by it.");
            requireNew(stack, stack.exists(), file, folder);
        }

        folder.begin();
        if (!stack.exists()) {
            // Pulumi Cloud has keys of its own. Elsewhere, a passphrase that got lost would leave a cluster that
            // nothing can destroy.
            boolean empty = !Backend.hasPassphrase() && !backend.orElse("").startsWith("http");
            if (empty) {
                file.noteEmptyPassphrase();
            }
            stack.create();
            if (empty) {
                file.noteSalt();
            }
        }
        if (!interview.has("sshPublicKey") && !interview.has("keyPair")) {
            SshKey key = SshKey.in(folder.path(), "fabricbench");
            keys.putAll(key.configuration());
            life.screen().progress("Its SSH key is " + key.privateFile() + ".");
        }
        if (!keys.isEmpty()) {
            stack.configure(keys);
        }
        stack.select();
        if (preview) {
            check(stack, life);
        }
        folder.finish();
        sayWhatIsNext(stack, file, project, life);
    }

    private void requireNew(Stack stack, boolean exists, StackFile file, KeyFolder folder) {
        String another = " To make another, add --stack NAME.";
        if (exists && !(folder.isUnfinished() && stack.state().isEmpty())) {
            throw ProblemException.cannotStart(stack.name() + " exists already, and is left as it is. Change it with "
                    + stack.name().command("config set KEY VALUE") + "." + another);
        }
        if (!exists
                && !folder.isUnfinished()
                && file.value("encryptionsalt")
                        .or(() -> file.value("secretsprovider"))
                        .isPresent()) {
            throw ProblemException.cannotStart(file.path().getFileName() + " belongs to a stack in another Pulumi"
                    + " backend, and is left as it is." + another);
        }
        file.value("target")
                .filter(target -> !target.equalsIgnoreCase(cloud.target()))
                .ifPresent(target -> {
                    throw ProblemException.cannotStart(file.path().getFileName() + " is for the target " + target
                            + ", and is left as it is." + another);
                });
    }

    private static void check(Stack stack, Lifecycle life) {
        life.screen()
                .progress("Asking the cloud about quota, size, image and price, which costs nothing. The first"
                        + " time, Pulumi downloads its providers.");
        OperationResult result = stack.preview(plan -> {}, life.cancellation());
        life.cancellation().throwIfCancelled();
        if (!result.succeeded()) {
            throw ProblemException.cannotStart(result.explain("preview")
                    + "\nNothing is deployed. Mend that and run `new` again, with other options if you like.");
        }
        result.closingText().lines().forEach(line -> life.screen().line(Colour.PLAIN, line));
    }

    private void sayWhatIsNext(Stack stack, StackFile file, Path project, Lifecycle life) {
        String runner = Files.isRegularFile(project.resolve("fabricbench")) ? "./fabricbench" : "java -jar runner.jar";
        List<String> lines = new ArrayList<>(List.of(
                "",
                "Made and selected " + stack.name() + ". Its keys are in "
                        + file.path().getFileName() + ", and nothing is deployed yet."));
        if (file.hasEmptyPassphrase()) {
            lines.add("Its passphrase is empty, since it holds no secret: press Enter if Pulumi asks, or set"
                    + " PULUMI_CONFIG_PASSPHRASE=''.");
        }
        lines.add("This deploys it, measures the fabric and destroys it:");
        lines.add("  " + runner + " " + cloud.firstPlaybook() + stack.name().option() + " --up --destroy");
        lines.forEach(line -> life.screen().line(Colour.PLAIN, line));
    }
}
