<?xml version="1.0" encoding="UTF-8"?>
{% set unconfirmed = runs | selectattr("status", "eq", "unconfirmed") | list | length %}
{% set failures = runs | selectattr("found") | list | length - unconfirmed %}
{% set skipped = runs | selectattr("status", "eq", "interrupted") | list | length %}
{% set errors = unconfirmed + (1 if error else 0) %}
{% set tests = runs | length + (1 if error else 0) %}
<testsuites name="twinsolve" tests="{{ tests }}" failures="{{ failures }}" errors="{{ errors }}" time="{{ seconds }}">
  <testsuite name="twinsolve" tests="{{ tests }}" failures="{{ failures }}" errors="{{ errors }}" skipped="{{ skipped }}" time="{{ seconds }}">
    {% for run in runs %}
    <testcase classname="twinsolve.{{ run.problem }}" name="{{ run.subject }}" time="{{ run.seconds }}">
      {% if run.status == "unconfirmed" %}
      <error type="{{ run.status }}" message="{{ run.headline }}">{{ run.text }}</error>
      {% elif run.found %}
      <failure type="{{ run.status }}" message="{{ run.headline }}">{{ run.text }}</failure>
      {% elif run.status == "interrupted" %}
      <skipped message="{{ run.headline }}"/>
      {% else %}
      <system-out>{{ run.text }}</system-out>
      {% endif %}
    </testcase>
    {% endfor %}
    {% if error %}
    <testcase classname="twinsolve" name="set-up" time="0">
      <error message="could not check">{{ error }}</error>
    </testcase>
    {% endif %}
  </testsuite>
</testsuites>
