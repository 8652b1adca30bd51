<?xml version="1.0" encoding="UTF-8"?>
<!-- Synthetic: no supervisor issued this. -->
<receipt>
  <reference>SAMPLE-0001</reference>
  <file>DUMMYLEI123456789012.CON_FR_COREP040100_COREPOF_2026-03-31_20261229074743141.zip</file>
  <status>accepted</status>
  <received>2026-12-29T07:47:45.913195Z</received>
</receipt>
