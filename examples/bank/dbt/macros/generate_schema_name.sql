{# Without this, dbt would name the schemas public_staging, public_mart and so on. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
