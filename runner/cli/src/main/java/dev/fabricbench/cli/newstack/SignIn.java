package dev.fabricbench.cli.newstack;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fabricbench.cli.stack.LocalProgram;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sees that the cloud's provider will find credentials, and says whose account will be billed. */
record SignIn(Map<String, String> environment) {
    private static final List<String> AZURE_VARIABLES =
            List.of("ARM_CLIENT_SECRET", "ARM_CLIENT_CERTIFICATE_PATH", "ARM_USE_OIDC", "ARM_USE_MSI");
    private static final List<String> AWS_VARIABLES =
            List.of("AWS_ACCESS_KEY_ID", "AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_PROFILE");

    String describe(Cloud cloud, Optional<String> awsProfile) {
        return switch (cloud) {
            case AZURE -> firstSet(AZURE_VARIABLES).map(SignIn::byVariable).orElseGet(this::azure);
            case AWS -> aws(awsProfile);
        };
    }

    private String azure() {
        LocalProgram az = LocalProgram.find("az")
                .orElseThrow(() -> ProblemException.cannotStart(
                        "the Azure CLI is not on PATH; install it from https://aka.ms/azcli, and run `az login`."));
        List<String> command = new ArrayList<>(List.of("account", "show", "--output", "json"));
        // The provider takes this one over the CLI's current subscription.
        firstSet(List.of("ARM_SUBSCRIPTION_ID"))
                .ifPresent(variable -> command.add("--subscription=" + environment.get(variable)));
        JsonNode account = answer(az, command, "you are not signed in to Azure; run `az login`");
        return "Azure will bill the subscription '" + account.path("name").asText() + "' ("
                + account.path("id").asText() + "). `az account set` chooses another.";
    }

    private String aws(Optional<String> profile) {
        Optional<LocalProgram> cli = LocalProgram.find("aws");
        if (cli.isEmpty()) {
            return firstSet(AWS_VARIABLES)
                    .map(SignIn::byVariable)
                    .orElseThrow(() -> ProblemException.cannotStart("the AWS CLI is not on PATH; install it from"
                            + " https://aws.amazon.com/cli/, and run `aws configure` or `aws sso login`."));
        }
        List<String> command = new ArrayList<>(List.of("sts", "get-caller-identity", "--output", "json"));
        profile.ifPresent(name -> command.add("--profile=" + name));
        JsonNode identity =
                answer(cli.get(), command, "you are not signed in to AWS; run `aws configure` or `aws sso login`");
        return "AWS will bill the account " + identity.path("Account").asText() + ", signed in as "
                + identity.path("Arn").asText() + ".";
    }

    private Optional<String> firstSet(List<String> variables) {
        return variables.stream()
                .filter(name -> !List.of("", "false").contains(environment.getOrDefault(name, "")))
                .findFirst();
    }

    private static String byVariable(String name) {
        return "Pulumi will sign in by " + name + " and the variables that go with it.";
    }

    private static JsonNode answer(LocalProgram program, List<String> command, String advice) {
        LocalProgram.Answer answer = program.ask(command);
        if (!answer.succeeded()) {
            throw ProblemException.cannotStart((advice + ", then run this again.\n"
                            + answer.errors().strip().indent(2))
                    .strip());
        }
        try {
            return new ObjectMapper().readTree(answer.output());
        } catch (JsonProcessingException notJson) {
            throw ProblemException.cannotStart(program.path() + " printed something other than JSON.");
        }
    }
}
