<?xml version="1.0" encoding="UTF-8"?>
<taxonomyPackage xmlns="http://xbrl.org/2016/taxonomy-package" xml:lang="en">
  <identifier>https://bank.example/taxonomy/corep-4.2-excerpt</identifier>
  <name>COREP 4.2 excerpt</name>
  <description>An excerpt written for the example bank. It is not the EBA taxonomy. Its datapoints, cell codes and dimensions are those of framework 4.2; its rules are its own.</description>
  <version>1</version>
</taxonomyPackage>
