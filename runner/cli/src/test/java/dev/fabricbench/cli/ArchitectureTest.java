package dev.fabricbench.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From the lowest layer up, as in docs/architecture.md. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("problem", "cancel", "lab"),
            List.of("yaml"),
            List.of("results", "inventory", "template", "connection"),
            List.of("playbook", "fabric", "stack", "report"),
            List.of("benchmark"),
            List.of("doctor"),
            List.of("module"),
            List.of("engine"),
            List.of("run"),
            List.of("cli"));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyPackageHasALayer() {
        assertThat(PRODUCT.stream().map(ArchitectureTest::topPackage).distinct())
                .isNotEmpty()
                .isSubsetOf(LAYERS.stream().flatMap(List::stream).toList());
    }

    @Test
    void importsPointOnlyToLowerLayers() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            for (String name : LAYERS.get(layer)) {
                Stream<String> forbidden = LAYERS.stream().skip(layer).flatMap(List::stream);
                noClasses()
                        .that()
                        .resideInAnyPackage(packages(Stream.of(name)))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(packages(forbidden.filter(other -> !other.equals(name))))
                        .allowEmptyShould(true)
                        .check(PRODUCT);
            }
        }
    }

    @Test
    void onlyMainExits() {
        assertThat(callersOf(Set.of("java.lang.System.exit", "java.lang.Runtime.exit", "java.lang.Runtime.halt")))
                .extracting(JavaClass::getName)
                .containsExactly(Main.class.getName());
    }

    @Test
    void onlyTheCommandLineKnowsPicocliAndOnlyTheConnectionKnowsSshj() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.fabricbench.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.fabricbench.connection..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("net.schmizz..")
                .check(PRODUCT);
    }

    private static Stream<JavaClass> callersOf(Set<String> methods) {
        return PRODUCT.stream()
                .filter(type -> type.getMethodCallsFromSelf().stream()
                        .anyMatch(call -> methods.contains(call.getTargetOwner().getName() + "." + call.getName())));
    }

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "dev.fabricbench." + name + "..").toArray(String[]::new);
    }

    private static String topPackage(JavaClass type) {
        return type.getPackageName().split("\\.")[2];
    }
}
