<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gen="http://xbrl.org/2008/generic" xmlns:label="http://xbrl.org/2008/label">
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="table" xlink:href="c_76.00.a-rend.xml#table"/>
    <label:label xlink:type="resource" xlink:label="table_label" xlink:role="http://www.xbrl.org/2008/role/verboseLabel" xml:lang="en">(LC(DA) - Calculations) Liquidity Coverage. Calculations (Delegated Act)</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="table" xlink:to="table_label"/>
    <link:loc xlink:type="locator" xlink:label="r0008" xlink:href="c_76.00.a-rend.xml#r0008"/>
    <label:label xlink:type="resource" xlink:label="r0008_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">CALCULATIONS</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0008" xlink:to="r0008_label"/>
    <link:loc xlink:type="locator" xlink:label="r0009" xlink:href="c_76.00.a-rend.xml#r0009"/>
    <label:label xlink:type="resource" xlink:label="r0009_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">Numerator, denominator, ratio</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0009" xlink:to="r0009_label"/>
    <link:loc xlink:type="locator" xlink:label="r0010" xlink:href="c_76.00.a-rend.xml#r0010"/>
    <label:label xlink:type="resource" xlink:label="r0010_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">LIQUIDITY BUFFER</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0010" xlink:to="r0010_label"/>
    <link:loc xlink:type="locator" xlink:label="r0020" xlink:href="c_76.00.a-rend.xml#r0020"/>
    <label:label xlink:type="resource" xlink:label="r0020_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">NET LIQUIDTY OUTFLOW</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0020" xlink:to="r0020_label"/>
    <link:loc xlink:type="locator" xlink:label="r0030" xlink:href="c_76.00.a-rend.xml#r0030"/>
    <label:label xlink:type="resource" xlink:label="r0030_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">LIQUIDITY COVERAGE RATIO (%)</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0030" xlink:to="r0030_label"/>
    <link:loc xlink:type="locator" xlink:label="c0010" xlink:href="c_76.00.a-rend.xml#c0010"/>
    <label:label xlink:type="resource" xlink:label="c0010_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">Value / Percentage</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0010" xlink:to="c0010_label"/>
  </gen:link>
</link:linkbase>
