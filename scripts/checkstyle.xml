<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="LineLength"><property name="max" value="120"/></module>
  <module name="TreeWalker">
    <!-- Only what students call needs documenting. -->
    <module name="SuppressionXpathSingleFilter">
      <property name="checks" value="Javadoc"/>
      <property name="files" value="(templates|tests)/"/>
    </module>
    <module name="MissingJavadocType"/>
    <module name="MissingJavadocMethod"/>
    <module name="JavadocVariable"><property name="scope" value="public"/></module>
    <module name="SuppressionXpathSingleFilter">
      <property name="checks" value="JavadocVariable"/>
      <property name="query" value="//ENUM_CONSTANT_DEF | //ENUM_CONSTANT_DEF//*"/>
    </module>

    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>
    <module name="ConstantName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="ParameterName"/>
    <module name="TypeName"/>
    <module name="Indentation"/>
    <module name="NeedBraces"/>
    <module name="OperatorWrap"/>
    <module name="WhitespaceAfter"/>
    <module name="WhitespaceAround"><property name="tokens" value="ASSIGN,EQUAL,LAND,LOR,PLUS,QUESTION"/></module>
    <module name="ModifierOrder"/>
    <module name="RedundantModifier"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="MissingSwitchDefault"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="MethodLength"><property name="max" value="50"/></module>
  </module>
</module>
