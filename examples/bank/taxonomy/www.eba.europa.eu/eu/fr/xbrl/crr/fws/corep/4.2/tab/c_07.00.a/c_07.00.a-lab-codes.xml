<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gen="http://xbrl.org/2008/generic" xmlns:label="http://xbrl.org/2008/label">
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="r0010" xlink:href="c_07.00.a-rend.xml#r0010"/>
    <label:label xlink:type="resource" xlink:label="r0010_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0010</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0010" xlink:to="r0010_label"/>
    <link:loc xlink:type="locator" xlink:label="r0065" xlink:href="c_07.00.a-rend.xml#r0065"/>
    <label:label xlink:type="resource" xlink:label="r0065_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0065</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0065" xlink:to="r0065_label"/>
    <link:loc xlink:type="locator" xlink:label="r0070" xlink:href="c_07.00.a-rend.xml#r0070"/>
    <label:label xlink:type="resource" xlink:label="r0070_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0070</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0070" xlink:to="r0070_label"/>
    <link:loc xlink:type="locator" xlink:label="r0080" xlink:href="c_07.00.a-rend.xml#r0080"/>
    <label:label xlink:type="resource" xlink:label="r0080_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0080</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0080" xlink:to="r0080_label"/>
    <link:loc xlink:type="locator" xlink:label="r0135" xlink:href="c_07.00.a-rend.xml#r0135"/>
    <label:label xlink:type="resource" xlink:label="r0135_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0135</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0135" xlink:to="r0135_label"/>
    <link:loc xlink:type="locator" xlink:label="r0140" xlink:href="c_07.00.a-rend.xml#r0140"/>
    <label:label xlink:type="resource" xlink:label="r0140_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0140</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0140" xlink:to="r0140_label"/>
    <link:loc xlink:type="locator" xlink:label="r0170" xlink:href="c_07.00.a-rend.xml#r0170"/>
    <label:label xlink:type="resource" xlink:label="r0170_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0170</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0170" xlink:to="r0170_label"/>
    <link:loc xlink:type="locator" xlink:label="r0180" xlink:href="c_07.00.a-rend.xml#r0180"/>
    <label:label xlink:type="resource" xlink:label="r0180_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0180</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0180" xlink:to="r0180_label"/>
    <link:loc xlink:type="locator" xlink:label="r0185" xlink:href="c_07.00.a-rend.xml#r0185"/>
    <label:label xlink:type="resource" xlink:label="r0185_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0185</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0185" xlink:to="r0185_label"/>
    <link:loc xlink:type="locator" xlink:label="r0190" xlink:href="c_07.00.a-rend.xml#r0190"/>
    <label:label xlink:type="resource" xlink:label="r0190_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0190</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0190" xlink:to="r0190_label"/>
    <link:loc xlink:type="locator" xlink:label="r0195" xlink:href="c_07.00.a-rend.xml#r0195"/>
    <label:label xlink:type="resource" xlink:label="r0195_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0195</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0195" xlink:to="r0195_label"/>
    <link:loc xlink:type="locator" xlink:label="r0196" xlink:href="c_07.00.a-rend.xml#r0196"/>
    <label:label xlink:type="resource" xlink:label="r0196_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0196</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0196" xlink:to="r0196_label"/>
    <link:loc xlink:type="locator" xlink:label="r0200" xlink:href="c_07.00.a-rend.xml#r0200"/>
    <label:label xlink:type="resource" xlink:label="r0200_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0200</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0200" xlink:to="r0200_label"/>
    <link:loc xlink:type="locator" xlink:label="r0205" xlink:href="c_07.00.a-rend.xml#r0205"/>
    <label:label xlink:type="resource" xlink:label="r0205_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0205</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0205" xlink:to="r0205_label"/>
    <link:loc xlink:type="locator" xlink:label="r0210" xlink:href="c_07.00.a-rend.xml#r0210"/>
    <label:label xlink:type="resource" xlink:label="r0210_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0210</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0210" xlink:to="r0210_label"/>
    <link:loc xlink:type="locator" xlink:label="r0220" xlink:href="c_07.00.a-rend.xml#r0220"/>
    <label:label xlink:type="resource" xlink:label="r0220_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0220</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0220" xlink:to="r0220_label"/>
    <link:loc xlink:type="locator" xlink:label="r0225" xlink:href="c_07.00.a-rend.xml#r0225"/>
    <label:label xlink:type="resource" xlink:label="r0225_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0225</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0225" xlink:to="r0225_label"/>
    <link:loc xlink:type="locator" xlink:label="r0226" xlink:href="c_07.00.a-rend.xml#r0226"/>
    <label:label xlink:type="resource" xlink:label="r0226_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0226</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0226" xlink:to="r0226_label"/>
    <link:loc xlink:type="locator" xlink:label="r0230" xlink:href="c_07.00.a-rend.xml#r0230"/>
    <label:label xlink:type="resource" xlink:label="r0230_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0230</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0230" xlink:to="r0230_label"/>
    <link:loc xlink:type="locator" xlink:label="r0231" xlink:href="c_07.00.a-rend.xml#r0231"/>
    <label:label xlink:type="resource" xlink:label="r0231_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0231</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0231" xlink:to="r0231_label"/>
    <link:loc xlink:type="locator" xlink:label="r0232" xlink:href="c_07.00.a-rend.xml#r0232"/>
    <label:label xlink:type="resource" xlink:label="r0232_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0232</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0232" xlink:to="r0232_label"/>
    <link:loc xlink:type="locator" xlink:label="r0235" xlink:href="c_07.00.a-rend.xml#r0235"/>
    <label:label xlink:type="resource" xlink:label="r0235_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0235</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0235" xlink:to="r0235_label"/>
    <link:loc xlink:type="locator" xlink:label="r0240" xlink:href="c_07.00.a-rend.xml#r0240"/>
    <label:label xlink:type="resource" xlink:label="r0240_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0240</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0240" xlink:to="r0240_label"/>
    <link:loc xlink:type="locator" xlink:label="r0250" xlink:href="c_07.00.a-rend.xml#r0250"/>
    <label:label xlink:type="resource" xlink:label="r0250_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0250</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0250" xlink:to="r0250_label"/>
    <link:loc xlink:type="locator" xlink:label="r0265" xlink:href="c_07.00.a-rend.xml#r0265"/>
    <label:label xlink:type="resource" xlink:label="r0265_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0265</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0265" xlink:to="r0265_label"/>
    <link:loc xlink:type="locator" xlink:label="c0010" xlink:href="c_07.00.a-rend.xml#c0010"/>
    <label:label xlink:type="resource" xlink:label="c0010_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0010</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0010" xlink:to="c0010_label"/>
    <link:loc xlink:type="locator" xlink:label="c0040" xlink:href="c_07.00.a-rend.xml#c0040"/>
    <label:label xlink:type="resource" xlink:label="c0040_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0040</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0040" xlink:to="c0040_label"/>
    <link:loc xlink:type="locator" xlink:label="c0150" xlink:href="c_07.00.a-rend.xml#c0150"/>
    <label:label xlink:type="resource" xlink:label="c0150_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0150</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0150" xlink:to="c0150_label"/>
    <link:loc xlink:type="locator" xlink:label="c0200" xlink:href="c_07.00.a-rend.xml#c0200"/>
    <label:label xlink:type="resource" xlink:label="c0200_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0200</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0200" xlink:to="c0200_label"/>
    <link:loc xlink:type="locator" xlink:label="c0215" xlink:href="c_07.00.a-rend.xml#c0215"/>
    <label:label xlink:type="resource" xlink:label="c0215_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0215</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0215" xlink:to="c0215_label"/>
    <link:loc xlink:type="locator" xlink:label="c0220" xlink:href="c_07.00.a-rend.xml#c0220"/>
    <label:label xlink:type="resource" xlink:label="c0220_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0220</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0220" xlink:to="c0220_label"/>
    <link:loc xlink:type="locator" xlink:label="sheets" xlink:href="c_07.00.a-rend.xml#sheets"/>
    <label:label xlink:type="resource" xlink:label="sheets_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0010</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="sheets" xlink:to="sheets_label"/>
  </gen:link>
</link:linkbase>
