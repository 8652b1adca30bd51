<?xml version="1.0" encoding="UTF-8"?>
<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
  <rewriteURI uriStartString="http://www.eba.europa.eu/" rewritePrefix="../www.eba.europa.eu/"/>
</catalog>
