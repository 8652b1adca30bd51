<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gen="http://xbrl.org/2008/generic" xmlns:label="http://xbrl.org/2008/label">
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="r0010" xlink:href="c_02.00.a-rend.xml#r0010"/>
    <label:label xlink:type="resource" xlink:label="r0010_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0010</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0010" xlink:to="r0010_label"/>
    <link:loc xlink:type="locator" xlink:label="c0010" xlink:href="c_02.00.a-rend.xml#c0010"/>
    <label:label xlink:type="resource" xlink:label="c0010_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0010</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0010" xlink:to="c0010_label"/>
  </gen:link>
</link:linkbase>
