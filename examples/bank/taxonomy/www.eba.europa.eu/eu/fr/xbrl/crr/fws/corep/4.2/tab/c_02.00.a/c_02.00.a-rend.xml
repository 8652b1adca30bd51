<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gen="http://xbrl.org/2008/generic" xmlns:table="http://xbrl.org/2014/table">
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <table:table xlink:type="resource" xlink:label="table" id="table"/>
    <table:breakdown xlink:type="resource" xlink:label="rows" id="rows" parentChildOrder="parent-first"/>
    <table:ruleNode xlink:type="resource" xlink:label="rows_root" id="rows_root" abstract="true"/>
    <table:tableBreakdownArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/table-breakdown" xlink:from="table" xlink:to="rows" axis="y" order="1"/>
    <table:breakdownTreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/breakdown-tree" xlink:from="rows" xlink:to="rows_root" order="1"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0010" id="r0010"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="rows_root" xlink:to="r0010" order="1"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0036" id="r0036"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0010" xlink:to="r0036" order="2"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0040" id="r0040"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0036" xlink:to="r0040" order="3"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0050" id="r0050"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0040" xlink:to="r0050" order="4"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0060" id="r0060"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0050" xlink:to="r0060" order="5"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0070" id="r0070"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0070" order="6"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0080" id="r0080"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0080" order="7"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0120" id="r0120"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0120" order="8"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0125" id="r0125"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0125" order="9"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0131" id="r0131"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0131" order="10"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0140" id="r0140"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0140" order="11"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0150" id="r0150"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0150" order="12"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0151" id="r0151"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0150" xlink:to="r0151" order="13"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0154" id="r0154"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0150" xlink:to="r0154" order="14"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0159" id="r0159"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0150" xlink:to="r0159" order="15"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0160" id="r0160"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0160" order="16"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0180" id="r0180"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0180" order="17"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0210" id="r0210"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0060" xlink:to="r0210" order="18"/>
    <table:breakdown xlink:type="resource" xlink:label="columns" id="columns" parentChildOrder="parent-first"/>
    <table:ruleNode xlink:type="resource" xlink:label="columns_root" id="columns_root" abstract="true"/>
    <table:tableBreakdownArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/table-breakdown" xlink:from="table" xlink:to="columns" axis="x" order="2"/>
    <table:breakdownTreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/breakdown-tree" xlink:from="columns" xlink:to="columns_root" order="1"/>
    <table:ruleNode xlink:type="resource" xlink:label="c0010" id="c0010"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="columns_root" xlink:to="c0010" order="1"/>
  </gen:link>
</link:linkbase>
