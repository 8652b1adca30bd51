<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gen="http://xbrl.org/2008/generic" xmlns:table="http://xbrl.org/2014/table" xmlns:eba_dim_4.0="http://www.eba.europa.eu/xbrl/crr/dict/dim/4.0">
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <table:table xlink:type="resource" xlink:label="table" id="table"/>
    <table:breakdown xlink:type="resource" xlink:label="rows" id="rows" parentChildOrder="parent-first"/>
    <table:ruleNode xlink:type="resource" xlink:label="rows_root" id="rows_root" abstract="true"/>
    <table:tableBreakdownArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/table-breakdown" xlink:from="table" xlink:to="rows" axis="y" order="1"/>
    <table:breakdownTreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/breakdown-tree" xlink:from="rows" xlink:to="rows_root" order="1"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0010" id="r0010"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="rows_root" xlink:to="r0010" order="1"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0065" id="r0065" abstract="true"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="rows_root" xlink:to="r0065" order="2"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0070" id="r0070"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0065" xlink:to="r0070" order="3"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0080" id="r0080"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0065" xlink:to="r0080" order="4"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0135" id="r0135" abstract="true"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="rows_root" xlink:to="r0135" order="5"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0140" id="r0140"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0140" order="6"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0170" id="r0170"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0170" order="7"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0180" id="r0180"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0180" order="8"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0185" id="r0185"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0185" order="9"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0190" id="r0190"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0190" order="10"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0195" id="r0195"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0195" order="11"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0196" id="r0196"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0196" order="12"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0200" id="r0200"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0200" order="13"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0205" id="r0205"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0205" order="14"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0210" id="r0210"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0210" order="15"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0220" id="r0220"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0220" order="16"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0225" id="r0225"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0225" order="17"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0226" id="r0226"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0226" order="18"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0230" id="r0230"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0230" order="19"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0231" id="r0231"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0231" order="20"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0232" id="r0232"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0232" order="21"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0235" id="r0235"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0235" order="22"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0240" id="r0240"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0240" order="23"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0250" id="r0250"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0250" order="24"/>
    <table:ruleNode xlink:type="resource" xlink:label="r0265" id="r0265"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="r0135" xlink:to="r0265" order="25"/>
    <table:breakdown xlink:type="resource" xlink:label="columns" id="columns" parentChildOrder="parent-first"/>
    <table:ruleNode xlink:type="resource" xlink:label="columns_root" id="columns_root" abstract="true"/>
    <table:tableBreakdownArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/table-breakdown" xlink:from="table" xlink:to="columns" axis="x" order="2"/>
    <table:breakdownTreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/breakdown-tree" xlink:from="columns" xlink:to="columns_root" order="1"/>
    <table:ruleNode xlink:type="resource" xlink:label="c0010" id="c0010"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="columns_root" xlink:to="c0010" order="1"/>
    <table:ruleNode xlink:type="resource" xlink:label="c0040" id="c0040"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="columns_root" xlink:to="c0040" order="2"/>
    <table:ruleNode xlink:type="resource" xlink:label="c0150" id="c0150"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="columns_root" xlink:to="c0150" order="3"/>
    <table:ruleNode xlink:type="resource" xlink:label="c0200" id="c0200"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="columns_root" xlink:to="c0200" order="4"/>
    <table:ruleNode xlink:type="resource" xlink:label="c0215" id="c0215"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="columns_root" xlink:to="c0215" order="5"/>
    <table:ruleNode xlink:type="resource" xlink:label="c0220" id="c0220"/>
    <table:definitionNodeSubtreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/definition-node-subtree" xlink:from="columns_root" xlink:to="c0220" order="6"/>
    <table:breakdown xlink:type="resource" xlink:label="sheets" id="sheets" parentChildOrder="parent-first"/>
    <table:aspectNode xlink:type="resource" xlink:label="s0010" id="s0010"><table:dimensionAspect>eba_dim_4.0:qEBB</table:dimensionAspect></table:aspectNode>
    <table:tableBreakdownArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/table-breakdown" xlink:from="table" xlink:to="sheets" axis="z" order="3"/>
    <table:breakdownTreeArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2014/breakdown-tree" xlink:from="sheets" xlink:to="s0010" order="1"/>
  </gen:link>
</link:linkbase>
