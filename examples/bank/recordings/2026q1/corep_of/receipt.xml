<?xml version="1.0" encoding="UTF-8"?>
<!-- Synthetic: no supervisor issued this. -->
<receipt><file>DUMMYLEI123456789012.CON_FR_COREP040100_COREPOF_2026-03-31_20261225082334431.zip</file><status>accepted</status><received>2026-12-25T08:23:35.300329Z</received></receipt>
