<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gen="http://xbrl.org/2008/generic" xmlns:label="http://xbrl.org/2008/label">
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="table" xlink:href="c_01.00-rend.xml#table"/>
    <label:label xlink:type="resource" xlink:label="table_label" xlink:role="http://www.xbrl.org/2008/role/verboseLabel" xml:lang="en">Capital Adequacy - Own funds definition</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="table" xlink:to="table_label"/>
    <link:loc xlink:type="locator" xlink:label="r0010" xlink:href="c_01.00-rend.xml#r0010"/>
    <label:label xlink:type="resource" xlink:label="r0010_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">OWN FUNDS</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0010" xlink:to="r0010_label"/>
    <link:loc xlink:type="locator" xlink:label="r0015" xlink:href="c_01.00-rend.xml#r0015"/>
    <label:label xlink:type="resource" xlink:label="r0015_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">TIER 1 CAPITAL</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0015" xlink:to="r0015_label"/>
    <link:loc xlink:type="locator" xlink:label="r0020" xlink:href="c_01.00-rend.xml#r0020"/>
    <label:label xlink:type="resource" xlink:label="r0020_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">COMMON EQUITY TIER 1 CAPITAL</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0020" xlink:to="r0020_label"/>
    <link:loc xlink:type="locator" xlink:label="r0030" xlink:href="c_01.00-rend.xml#r0030"/>
    <label:label xlink:type="resource" xlink:label="r0030_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">Capital instruments and share premium eligible as CET1 Capital</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0030" xlink:to="r0030_label"/>
    <link:loc xlink:type="locator" xlink:label="r0040" xlink:href="c_01.00-rend.xml#r0040"/>
    <label:label xlink:type="resource" xlink:label="r0040_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">Fully paid up capital instruments</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0040" xlink:to="r0040_label"/>
    <link:loc xlink:type="locator" xlink:label="r0060" xlink:href="c_01.00-rend.xml#r0060"/>
    <label:label xlink:type="resource" xlink:label="r0060_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">Share premium</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0060" xlink:to="r0060_label"/>
    <link:loc xlink:type="locator" xlink:label="r0130" xlink:href="c_01.00-rend.xml#r0130"/>
    <label:label xlink:type="resource" xlink:label="r0130_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">Retained earnings</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0130" xlink:to="r0130_label"/>
    <link:loc xlink:type="locator" xlink:label="r0200" xlink:href="c_01.00-rend.xml#r0200"/>
    <label:label xlink:type="resource" xlink:label="r0200_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">Other reserves</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0200" xlink:to="r0200_label"/>
    <link:loc xlink:type="locator" xlink:label="r0300" xlink:href="c_01.00-rend.xml#r0300"/>
    <label:label xlink:type="resource" xlink:label="r0300_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">(-) Goodwill</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0300" xlink:to="r0300_label"/>
    <link:loc xlink:type="locator" xlink:label="r0310" xlink:href="c_01.00-rend.xml#r0310"/>
    <label:label xlink:type="resource" xlink:label="r0310_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">(-) Goodwill accounted for as intangible asset</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0310" xlink:to="r0310_label"/>
    <link:loc xlink:type="locator" xlink:label="r0530" xlink:href="c_01.00-rend.xml#r0530"/>
    <label:label xlink:type="resource" xlink:label="r0530_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">ADDITIONAL TIER 1 CAPITAL</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0530" xlink:to="r0530_label"/>
    <link:loc xlink:type="locator" xlink:label="r0750" xlink:href="c_01.00-rend.xml#r0750"/>
    <label:label xlink:type="resource" xlink:label="r0750_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">TIER 2 CAPITAL</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0750" xlink:to="r0750_label"/>
    <link:loc xlink:type="locator" xlink:label="c0010" xlink:href="c_01.00-rend.xml#c0010"/>
    <label:label xlink:type="resource" xlink:label="c0010_label" xlink:role="http://www.xbrl.org/2008/role/label" xml:lang="en">Amount</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0010" xlink:to="c0010_label"/>
  </gen:link>
</link:linkbase>
