<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>release</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>../scripts/release/fabricbench</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../scripts/release/Pulumi.yaml</source>
    </file>
    <file>
      <source>../lab-provider/pulumi-resource-lab</source>
      <outputDirectory>lab-provider</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../runner.jar</source>
    </file>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>infra.jar</destName>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>playbooks/**</include>
        <include>templates/**</include>
        <include>Pulumi.dev.yaml</include>
        <include>Pulumi.azure.yaml</include>
        <include>Pulumi.aws.yaml</include>
      </includes>
    </fileSet>
  </fileSets>

  <!-- Named in infra.jar's manifest. Merging them into it would take most of the build's time. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <outputFileNameMapping>${artifact.groupId}.${artifact.artifactId}${dashClassifier?}.jar</outputFileNameMapping>
    </dependencySet>
  </dependencySets>
</assembly>
