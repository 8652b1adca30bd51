<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink">
  <link:labelLink xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="qx01" xlink:href="mem.xsd#eba_qx01"/>
    <link:label xlink:type="resource" xlink:label="qx01_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">All exposure classes and approaches</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx01" xlink:to="qx01_label"/>
    <link:loc xlink:type="locator" xlink:label="qx1" xlink:href="mem.xsd#eba_qx1"/>
    <link:label xlink:type="resource" xlink:label="qx1_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Equity exposures</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx1" xlink:to="qx1_label"/>
    <link:loc xlink:type="locator" xlink:label="qx12" xlink:href="mem.xsd#eba_qx12"/>
    <link:label xlink:type="resource" xlink:label="qx12_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures in default</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx12" xlink:to="qx12_label"/>
    <link:loc xlink:type="locator" xlink:label="qx13" xlink:href="mem.xsd#eba_qx13"/>
    <link:label xlink:type="resource" xlink:label="qx13_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures in the form of covered bonds</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx13" xlink:to="qx13_label"/>
    <link:loc xlink:type="locator" xlink:label="qx16" xlink:href="mem.xsd#eba_qx16"/>
    <link:label xlink:type="resource" xlink:label="qx16_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures to central governments or central banks</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx16" xlink:to="qx16_label"/>
    <link:loc xlink:type="locator" xlink:label="qx19" xlink:href="mem.xsd#eba_qx19"/>
    <link:label xlink:type="resource" xlink:label="qx19_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures to institutions without a short-term credit assessment</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx19" xlink:to="qx19_label"/>
    <link:loc xlink:type="locator" xlink:label="qx2036" xlink:href="mem.xsd#eba_qx2036"/>
    <link:label xlink:type="resource" xlink:label="qx2036_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures to corporates without a short-term credit assessment - other than specialised lending</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx2036" xlink:to="qx2036_label"/>
    <link:loc xlink:type="locator" xlink:label="qx2037" xlink:href="mem.xsd#eba_qx2037"/>
    <link:label xlink:type="resource" xlink:label="qx2037_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures to corporates without a short-term credit assessment - specialised lending</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx2037" xlink:to="qx2037_label"/>
    <link:loc xlink:type="locator" xlink:label="qx2039" xlink:href="mem.xsd#eba_qx2039"/>
    <link:label xlink:type="resource" xlink:label="qx2039_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures secured by mortgages on residential immovable property - non-IPRE (secured)</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx2039" xlink:to="qx2039_label"/>
    <link:loc xlink:type="locator" xlink:label="qx2042" xlink:href="mem.xsd#eba_qx2042"/>
    <link:label xlink:type="resource" xlink:label="qx2042_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures secured by mortgages on residential immovable property - IPRE</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx2042" xlink:to="qx2042_label"/>
    <link:loc xlink:type="locator" xlink:label="qx2058" xlink:href="mem.xsd#eba_qx2058"/>
    <link:label xlink:type="resource" xlink:label="qx2058_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures secured by mortgages on commercial immovable property - IPRE</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx2058" xlink:to="qx2058_label"/>
    <link:loc xlink:type="locator" xlink:label="qx23" xlink:href="mem.xsd#eba_qx23"/>
    <link:label xlink:type="resource" xlink:label="qx23_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Exposures to regional governments or local authorities</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx23" xlink:to="qx23_label"/>
    <link:loc xlink:type="locator" xlink:label="qx26" xlink:href="mem.xsd#eba_qx26"/>
    <link:label xlink:type="resource" xlink:label="qx26_label" xlink:role="http://www.xbrl.org/2003/role/label" xml:lang="en">Retail exposures</link:label>
    <link:labelArc xlink:type="arc" xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label" xlink:from="qx26" xlink:to="qx26_label"/>
  </link:labelLink>
</link:linkbase>
