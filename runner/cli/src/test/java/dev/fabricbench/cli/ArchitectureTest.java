package dev.fabricbench.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The rules within modules. Maven holds the walls between them. */
class ArchitectureTest {
    private static final List<String> MODULES = List.of("remote", "engine", "bench", "cli", "lab");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/testing/"))
            .importPackages(
                    MODULES.stream().map(module -> "dev.fabricbench." + module).toList());

    @ParameterizedTest
    @FieldSource("MODULES")
    void noTwoTypesOfAModuleShareASimpleName(String module) {
        assertThat(PRODUCT.stream()
                        .filter(type -> type.getName().startsWith("dev.fabricbench." + module + "."))
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @FieldSource("MODULES")
    void noPackagesFormACycle(String module) {
        slices().matching("dev.fabricbench.(**)")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT.that(JavaClass.Predicates.resideInAPackage("dev.fabricbench." + module + "..")));
    }

    @Test
    void measuringDoesNotDependOnRendering() {
        noClasses()
                .that()
                .resideInAPackage("..bench..")
                .and()
                .resideOutsideOfPackages("..bench.report..", "..bench.repair..", "..bench.watch..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..bench.report..")
                .check(PRODUCT);
    }

    @Test
    void onlyMainExits() {
        assertThat(callersOf(Set.of("java.lang.System.exit", "java.lang.Runtime.exit", "java.lang.Runtime.halt")))
                .extracting(JavaClass::getName)
                .filteredOn(name -> !name.startsWith("dev.fabricbench.lab."))
                .containsExactly(Main.class.getName());
    }

    @Test
    void onlyTheCommandLineKnowsPicocliAndOnlySshKnowsSshj() {
        onlyUsedIn("dev.fabricbench.cli", "picocli..");
        onlyUsedIn("dev.fabricbench.remote.ssh", "net.schmizz..");
    }

    private static void onlyUsedIn(String owner, String library) {
        noClasses()
                .that()
                .resideOutsideOfPackage(owner)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    private static Stream<JavaClass> callersOf(Set<String> methods) {
        return PRODUCT.stream()
                .filter(type -> type.getMethodCallsFromSelf().stream()
                        .anyMatch(call -> methods.contains(call.getTargetOwner().getName() + "." + call.getName())));
    }
}
