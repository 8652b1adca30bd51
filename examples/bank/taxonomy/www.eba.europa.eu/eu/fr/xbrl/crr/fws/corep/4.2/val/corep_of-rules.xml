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
  xmlns:eba_dim_4.2="http://www.eba.europa.eu/xbrl/crr/dict/dim/4.2"
  xmlns:eba_met="http://www.eba.europa.eu/xbrl/crr/dict/met"
  xmlns:eba_qAI="http://www.eba.europa.eu/xbrl/crr/dict/dom/qAI"
  xmlns:eba_qOR="http://www.eba.europa.eu/xbrl/crr/dict/dom/qOR"
  xmlns:eba_qRP="http://www.eba.europa.eu/xbrl/crr/dict/dom/qRP"
  xmlns:eba_qTP="http://www.eba.europa.eu/xbrl/crr/dict/dom/qTP"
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
    <va:valueAssertion xlink:type="resource" xlink:label="bank_own_funds_sum" id="bank_own_funds_sum" aspectModel="dimensional" implicitFiltering="false"
      test="abs($own_funds - ($tier1_capital + $tier2_capital)) le 15000"/>
    <msg:message xlink:type="resource" xlink:label="bank_own_funds_sum_message" xlink:role="http://www.xbrl.org/2010/role/message" xml:lang="en">Own funds differ from Tier 1 plus Tier 2 capital</msg:message>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2010/assertion-unsatisfied-message" xlink:from="bank_own_funds_sum" xlink:to="bank_own_funds_sum_message"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_own_funds_sum" xlink:to="own_funds" name="own_funds"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_own_funds_sum" xlink:to="tier1_capital" name="tier1_capital"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_own_funds_sum" xlink:to="tier2_capital" name="tier2_capital"/>

    <va:valueAssertion xlink:type="resource" xlink:label="bank_tier1_sum" id="bank_tier1_sum" aspectModel="dimensional" implicitFiltering="false"
      test="abs($tier1_capital - ($cet1_capital + $at1_capital)) le 15000"/>
    <msg:message xlink:type="resource" xlink:label="bank_tier1_sum_message" xlink:role="http://www.xbrl.org/2010/role/message" xml:lang="en">Tier 1 capital differs from CET1 plus AT1 capital</msg:message>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2010/assertion-unsatisfied-message" xlink:from="bank_tier1_sum" xlink:to="bank_tier1_sum_message"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_tier1_sum" xlink:to="tier1_capital" name="tier1_capital"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_tier1_sum" xlink:to="cet1_capital" name="cet1_capital"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_tier1_sum" xlink:to="at1_capital" name="at1_capital"/>

    <va:valueAssertion xlink:type="resource" xlink:label="bank_cet1_ratio" id="bank_cet1_ratio" aspectModel="dimensional" implicitFiltering="false"
      test="abs($cet1_ratio - ($cet1_capital div $total_risk_exposure)) le 0.0001"/>
    <msg:message xlink:type="resource" xlink:label="bank_cet1_ratio_message" xlink:role="http://www.xbrl.org/2010/role/message" xml:lang="en">The CET1 ratio differs from CET1 capital over total risk exposure</msg:message>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2010/assertion-unsatisfied-message" xlink:from="bank_cet1_ratio" xlink:to="bank_cet1_ratio_message"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_cet1_ratio" xlink:to="cet1_ratio" name="cet1_ratio"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_cet1_ratio" xlink:to="cet1_capital" name="cet1_capital"/>
    <variable:variableArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-set" xlink:from="bank_cet1_ratio" xlink:to="total_risk_exposure" name="total_risk_exposure"/>

    <variable:factVariable xlink:type="resource" xlink:label="own_funds" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="own_funds" xlink:to="own_funds_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="own_funds_is"><cf:concept><cf:qname>eba_met:qABJ</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="own_funds_is"><df:dimension><df:qname>eba_dim_4.0:qACK</df:qname></df:dimension><df:member><df:qname>eba_qTP:qx2008</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="own_funds_is"><df:dimension><df:qname>eba_dim_4.0:qADT</df:qname></df:dimension><df:member><df:qname>eba_qOR:qx2003</df:qname></df:member></df:explicitDimension>

    <variable:factVariable xlink:type="resource" xlink:label="tier1_capital" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="tier1_capital" xlink:to="tier1_capital_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="tier1_capital_is"><cf:concept><cf:qname>eba_met:qABJ</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="tier1_capital_is"><df:dimension><df:qname>eba_dim_4.0:qACK</df:qname></df:dimension><df:member><df:qname>eba_qTP:qx2008</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="tier1_capital_is"><df:dimension><df:qname>eba_dim_4.0:qADT</df:qname></df:dimension><df:member><df:qname>eba_qOR:qx2060</df:qname></df:member></df:explicitDimension>

    <variable:factVariable xlink:type="resource" xlink:label="tier2_capital" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="tier2_capital" xlink:to="tier2_capital_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="tier2_capital_is"><cf:concept><cf:qname>eba_met:qABJ</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="tier2_capital_is"><df:dimension><df:qname>eba_dim_4.0:qACK</df:qname></df:dimension><df:member><df:qname>eba_qTP:qx2008</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="tier2_capital_is"><df:dimension><df:qname>eba_dim_4.0:qADT</df:qname></df:dimension><df:member><df:qname>eba_qOR:qx2004</df:qname></df:member></df:explicitDimension>

    <variable:factVariable xlink:type="resource" xlink:label="cet1_capital" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="cet1_capital" xlink:to="cet1_capital_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="cet1_capital_is"><cf:concept><cf:qname>eba_met:qABJ</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="cet1_capital_is"><df:dimension><df:qname>eba_dim_4.0:qACK</df:qname></df:dimension><df:member><df:qname>eba_qTP:qx2008</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="cet1_capital_is"><df:dimension><df:qname>eba_dim_4.0:qADT</df:qname></df:dimension><df:member><df:qname>eba_qOR:qx2005</df:qname></df:member></df:explicitDimension>

    <variable:factVariable xlink:type="resource" xlink:label="at1_capital" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="at1_capital" xlink:to="at1_capital_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="at1_capital_is"><cf:concept><cf:qname>eba_met:qABJ</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="at1_capital_is"><df:dimension><df:qname>eba_dim_4.0:qACK</df:qname></df:dimension><df:member><df:qname>eba_qTP:qx2008</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="at1_capital_is"><df:dimension><df:qname>eba_dim_4.0:qADT</df:qname></df:dimension><df:member><df:qname>eba_qOR:qx2006</df:qname></df:member></df:explicitDimension>

    <variable:factVariable xlink:type="resource" xlink:label="cet1_ratio" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="cet1_ratio" xlink:to="cet1_ratio_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="cet1_ratio_is"><cf:concept><cf:qname>eba_met:qIKI</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="cet1_ratio_is"><df:dimension><df:qname>eba_dim_4.0:qACK</df:qname></df:dimension><df:member><df:qname>eba_qTP:qx2008</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="cet1_ratio_is"><df:dimension><df:qname>eba_dim_4.0:qADT</df:qname></df:dimension><df:member><df:qname>eba_qOR:qx2005</df:qname></df:member></df:explicitDimension>
    <df:explicitDimension xlink:type="resource" xlink:label="cet1_ratio_is"><df:dimension><df:qname>eba_dim_4.0:qZZX</df:qname></df:dimension><df:member><df:qname>eba_qOR:qx2062</df:qname></df:member></df:explicitDimension>

    <variable:factVariable xlink:type="resource" xlink:label="total_risk_exposure" bindAsSequence="false"/>
    <variable:variableFilterArc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/variable-filter" xlink:from="total_risk_exposure" xlink:to="total_risk_exposure_is" complement="false" cover="true"/>
    <cf:conceptName xlink:type="resource" xlink:label="total_risk_exposure_is"><cf:concept><cf:qname>eba_met:qANM</cf:qname></cf:concept></cf:conceptName>
    <df:explicitDimension xlink:type="resource" xlink:label="total_risk_exposure_is"><df:dimension><df:qname>eba_dim_4.0:qZZX</df:qname></df:dimension><df:member><df:qname>eba_qOR:qx2007</df:qname></df:member></df:explicitDimension>
  </gen:link>
</link:linkbase>
