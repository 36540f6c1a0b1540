package dev.fabricbench.cli.stack;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A known failure of Pulumi or of a cloud, and the sentence that says what to do about it.
 *
 * @param advice has {@code {stack}} where the stack is named, and {@code {option}} where a command selects it
 */
record KnownFailure(Pattern signature, String advice) {
    private static final List<KnownFailure> OF_PULUMI = List.of(
            when(
                    "no stack selected",
                    "no Pulumi stack is selected; run `pulumi stack select`, or `pulumi stack init dev` for a lab, or name the hosts with --stack, -i or --lab 2."),
            when(
                    "no stack named",
                    "{stack} does not exist in the backend that you are logged in to; list the stacks with `pulumi stack ls`, or create it with `pulumi stack init{option}`."),
            when(
                    "no Pulumi.yaml project file found|pass the fully qualified name",
                    "this folder is not in a Pulumi project; change to the one with Pulumi.yaml, or name the hosts with -i, --outputs, --lab 2 or --stack ORGANIZATION/fabricbench/NAME."),
            when(
                    "incorrect passphrase",
                    "the passphrase of {stack} is wrong; run `export PULUMI_CONFIG_PASSPHRASE=...` with the one that it was created with."),
            when(
                    "passphrase must be set",
                    "{stack} needs its passphrase; run `export PULUMI_CONFIG_PASSPHRASE=...` with the one that it was created with."),
            when(
                    "PULUMI_ACCESS_TOKEN must be set",
                    "Pulumi is not logged in; run `pulumi login`, or `pulumi login --local` to keep the state on this machine."),
            when(
                    "no language plugin 'pulumi-language-java'",
                    "this `pulumi` lacks its Java language host; install the whole CLI from https://www.pulumi.com/docs/install/."));

    static Optional<String> ofPulumi(String output, StackName stack) {
        return first(OF_PULUMI, output, stack);
    }

    static Optional<String> first(List<KnownFailure> known, String output, StackName stack) {
        return known.stream()
                .filter(diagnosis -> diagnosis.signature.matcher(output).find())
                .findFirst()
                .map(diagnosis ->
                        diagnosis.advice.replace("{option}", stack.option()).replace("{stack}", stack.toString()));
    }

    static KnownFailure when(String signature, String advice) {
        return new KnownFailure(Pattern.compile(signature), advice);
    }
}
