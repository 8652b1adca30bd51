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
    <table:ruleNode xlink:type="resource" xlink:label="r0015" id="r0015"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0010" xlink:to="r0015" order="2"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0020" id="r0020"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0015" xlink:to="r0020" order="3"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0030" id="r0030"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0020" xlink:to="r0030" order="4"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0040" id="r0040"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0030" xlink:to="r0040" order="5"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0060" id="r0060"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0030" xlink:to="r0060" order="6"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0130" id="r0130"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0020" xlink:to="r0130" order="7"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0200" id="r0200"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0020" xlink:to="r0200" order="8"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0300" id="r0300"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0020" xlink:to="r0300" order="9"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0310" id="r0310"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0300" xlink:to="r0310" order="10"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0530" id="r0530"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0015" xlink:to="r0530" order="11"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0750" id="r0750"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0010" xlink:to="r0750" order="12"/>
    <table:breakdown xlink:type="resource" xlink:label="columns" id="columns" parentChildOrder="parent-first"/>
    <table:ruleNode xlink:type="resource" xlink:label="columns_root" id="columns_root" abstract="true"/>
    <table:tableBreakdownArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/table-breakdown" xlink:from="table" xlink:to="columns" axis="x" order="2"/>
    <table:breakdownTreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/breakdown-tree" xlink:from="columns" xlink:to="columns_root" order="1"/>
    <table:ruleNode xlink:type="resource" xlink:label="c0010" id="c0010"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="columns_root" xlink:to="c0010" order="1"/>
  </gen:link>
</link:linkbase>
