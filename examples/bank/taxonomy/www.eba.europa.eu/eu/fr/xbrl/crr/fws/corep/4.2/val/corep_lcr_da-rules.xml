<?xml version="1.0" encoding="UTF-8"?>
<!-- An excerpt written for the example bank. It is not the EBA taxonomy. -->
<link:linkbase
  xmlns:link="http://www.xbrl.org/2003/linkbase"
  xmlns:xlink="http://www.w3.org/1999/xlink"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xmlns:gen="http://xbrl.org/2008/generic"
  xmlns:variable="http://xbrl.org/2008/variable"
  xmlns:va="http://xbrl.org/2008/assertion/value"
  xmlns:cf="http://xbrl.org/2008/filter/concept"
  xmlns:df="http://xbrl.org/2008/filter/dimension"
  xmlns:msg="http://xbrl.org/2010/message"
  xmlns:eba_dim_4.0="http://www.eba.europa.eu/xbrl/crr/dict/dim/4.0"
  xmlns:eba_met="http://www.eba.europa.eu/xbrl/crr/dict/met"
  xmlns:eba_qAI="http://www.eba.europa.eu/xbrl/crr/dict/dom/qAI"
  xmlns:eba_qFF="http://www.eba.europa.eu/xbrl/crr/dict/dom/qFF"
  xmlns:eba_qLR="http://www.eba.europa.eu/xbrl/crr/dict/dom/qLR"
  xsi:schemaLocation="http://xbrl.org/2008/assertion/value http://www.xbrl.org/2008/value-assertion.xsd
    http://xbrl.org/2008/filter/concept http://www.xbrl.org/2008/concept-filter.xsd
    http://xbrl.org/2008/filter/dimension http://www.xbrl.org/2008/dimension-filter.xsd
    http://xbrl.org/2010/message http://www.xbrl.org/2010/generic-message.xsd">
  <link:roleRef xlink:type="simple" roleURI="http://www.xbrl.org/2008/role/link" xlink:href="http://www.xbrl.org/2008/generic-link.xsd#standard-link-role"/>
  <link:roleRef xlink:type="simple" roleURI="http://www.xbrl.org/2010/role/message" xlink:href="http://www.xbrl.org/2010/generic-message.xsd#standard-message"/>
  <link:arcroleRef xlink:type="simple" arcroleURI="http://xbrl.org/arcrole/2008/variable-set" xlink:href="http://www.xbrl.org/2008/variable.xsd#variable-set"/>
  <link:arcroleRef xlink:type="simple" arcroleURI="http://xbrl.org/arcrole/2008/variable-filter" xlink:href="http://www.xbrl.org/2008/variable.xsd#variable-filter"/>
  <link:arcroleRef xlink:type="simple" arcroleURI="http://xbrl.org/arcrole/2010/assertion-unsatisfied-message" xlink:href="http://www.xbrl.org/2010/validation-message.xsd#assertion-unsatisfied-message"/>
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2008/role/link">
    <va:valueAssertion xlink:type="resource" xlink:label="bank_liquidity_ratio" id="bank_liquidity_ratio" aspectModel="dimensional" implicitFiltering="false"
      test="abs($liquidity_coverage_ratio - ($liquidity_buffer div $net_outflow)) le 0.0001"/>
    <msg:message xlink:type="resource" xlink:label="bank_liquidity_ratio_message" xlink:role="http://www.xbrl.org/2010/role/message" xml:lang="en">The coverage ratio differs from the buffer over the net outflow</msg:message>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2010/assertion-unsatisfied-message" xlink:from="bank_liquidity_ratio" xlink:to="bank_liquidity_ratio_message"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_liquidity_ratio" xlink:to="liquidity_coverage_ratio" name="liquidity_coverage_ratio"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_liquidity_ratio" xlink:to="liquidity_buffer" name="liquidity_buffer"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_liquidity_ratio" xlink:to="net_outflow" name="net_outflow"/>

    <variable:factVariable xlink:type="resource" xlink:label="liquidity_coverage_ratio" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="liquidity_coverage_ratio" xlink:to="liquidity_coverage_ratio_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="liquidity_coverage_ratio_is"><cf:concept><cf:qname>eba_met:qAZF</cf:qname></cf:concept></cf:conceptName>

    <variable:factVariable xlink:type="resource" xlink:label="liquidity_buffer" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="liquidity_buffer" xlink:to="liquidity_buffer_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="liquidity_buffer_is"><cf:concept><cf:qname>eba_met:qCFG</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="liquidity_buffer_is"><df:dimension><df:qname>eba_dim_4.0:qAAF</df:qname></df:dimension><df:member><df:qname>eba_qLR:qx2085</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="liquidity_buffer_is"><df:dimension><df:qname>eba_dim_4.0:qAAG</df:qname></df:dimension><df:member><df:qname>eba_qLR:qx2000</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="liquidity_buffer_is"><df:dimension><df:qname>eba_dim_4.0:qCAA</df:qname></df:dimension><df:member><df:qname>eba_qAI:qx2017</df:qname></df:member></df:explicitDimension>

    <variable:factVariable xlink:type="resource" xlink:label="net_outflow" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="net_outflow" xlink:to="net_outflow_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="net_outflow_is"><cf:concept><cf:qname>eba_met:qCFG</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="net_outflow_is"><df:dimension><df:qname>eba_dim_4.0:qAAF</df:qname></df:dimension><df:member><df:qname>eba_qLR:qx2125</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="net_outflow_is"><df:dimension><df:qname>eba_dim_4.0:qZZY</df:qname></df:dimension><df:member><df:qname>eba_qFF:qx2011</df:qname></df:member></df:explicitDimension>
  </gen:link>
</link:linkbase>
