<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gen="http://xbrl.org/2008/generic" xmlns:label="http://xbrl.org/2008/label">
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="r0010" xlink:href="c_02.00.a-rend.xml#r0010"/>
    <label:label xlink:type="resource" xlink:label="r0010_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0010</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0010" xlink:to="r0010_label"/>
    <link:loc xlink:type="locator" xlink:label="r0036" xlink:href="c_02.00.a-rend.xml#r0036"/>
    <label:label xlink:type="resource" xlink:label="r0036_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0036</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0036" xlink:to="r0036_label"/>
    <link:loc xlink:type="locator" xlink:label="r0040" xlink:href="c_02.00.a-rend.xml#r0040"/>
    <label:label xlink:type="resource" xlink:label="r0040_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0040</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0040" xlink:to="r0040_label"/>
    <link:loc xlink:type="locator" xlink:label="r0050" xlink:href="c_02.00.a-rend.xml#r0050"/>
    <label:label xlink:type="resource" xlink:label="r0050_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0050</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0050" xlink:to="r0050_label"/>
    <link:loc xlink:type="locator" xlink:label="r0060" xlink:href="c_02.00.a-rend.xml#r0060"/>
    <label:label xlink:type="resource" xlink:label="r0060_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0060</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0060" xlink:to="r0060_label"/>
    <link:loc xlink:type="locator" xlink:label="r0070" xlink:href="c_02.00.a-rend.xml#r0070"/>
    <label:label xlink:type="resource" xlink:label="r0070_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0070</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0070" xlink:to="r0070_label"/>
    <link:loc xlink:type="locator" xlink:label="r0080" xlink:href="c_02.00.a-rend.xml#r0080"/>
    <label:label xlink:type="resource" xlink:label="r0080_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0080</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0080" xlink:to="r0080_label"/>
    <link:loc xlink:type="locator" xlink:label="r0120" xlink:href="c_02.00.a-rend.xml#r0120"/>
    <label:label xlink:type="resource" xlink:label="r0120_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0120</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0120" xlink:to="r0120_label"/>
    <link:loc xlink:type="locator" xlink:label="r0125" xlink:href="c_02.00.a-rend.xml#r0125"/>
    <label:label xlink:type="resource" xlink:label="r0125_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0125</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0125" xlink:to="r0125_label"/>
    <link:loc xlink:type="locator" xlink:label="r0131" xlink:href="c_02.00.a-rend.xml#r0131"/>
    <label:label xlink:type="resource" xlink:label="r0131_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0131</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0131" xlink:to="r0131_label"/>
    <link:loc xlink:type="locator" xlink:label="r0140" xlink:href="c_02.00.a-rend.xml#r0140"/>
    <label:label xlink:type="resource" xlink:label="r0140_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0140</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0140" xlink:to="r0140_label"/>
    <link:loc xlink:type="locator" xlink:label="r0150" xlink:href="c_02.00.a-rend.xml#r0150"/>
    <label:label xlink:type="resource" xlink:label="r0150_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0150</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0150" xlink:to="r0150_label"/>
    <link:loc xlink:type="locator" xlink:label="r0151" xlink:href="c_02.00.a-rend.xml#r0151"/>
    <label:label xlink:type="resource" xlink:label="r0151_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0151</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0151" xlink:to="r0151_label"/>
    <link:loc xlink:type="locator" xlink:label="r0154" xlink:href="c_02.00.a-rend.xml#r0154"/>
    <label:label xlink:type="resource" xlink:label="r0154_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0154</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0154" xlink:to="r0154_label"/>
    <link:loc xlink:type="locator" xlink:label="r0159" xlink:href="c_02.00.a-rend.xml#r0159"/>
    <label:label xlink:type="resource" xlink:label="r0159_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0159</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0159" xlink:to="r0159_label"/>
    <link:loc xlink:type="locator" xlink:label="r0160" xlink:href="c_02.00.a-rend.xml#r0160"/>
    <label:label xlink:type="resource" xlink:label="r0160_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0160</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0160" xlink:to="r0160_label"/>
    <link:loc xlink:type="locator" xlink:label="r0180" xlink:href="c_02.00.a-rend.xml#r0180"/>
    <label:label xlink:type="resource" xlink:label="r0180_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0180</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0180" xlink:to="r0180_label"/>
    <link:loc xlink:type="locator" xlink:label="r0210" xlink:href="c_02.00.a-rend.xml#r0210"/>
    <label:label xlink:type="resource" xlink:label="r0210_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0210</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0210" xlink:to="r0210_label"/>
    <link:loc xlink:type="locator" xlink:label="c0010" xlink:href="c_02.00.a-rend.xml#c0010"/>
    <label:label xlink:type="resource" xlink:label="c0010_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0010</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0010" xlink:to="c0010_label"/>
  </gen:link>
</link:linkbase>
